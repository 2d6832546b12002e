// wrong-result  arith-int-range-narrowing / NarrowElementwise on arith.divsi
// result 0 differs: expected 0, got 255
//
// An op that reads its operands as signed is narrowed though they fit the
// narrow type only as unsigned numbers. Their top bit becomes a sign.
//
// passes: --arith-int-range-narrowing=int-bitwidths-supported=8,16,32
// target: rewrite
// signature: wrong-result NarrowElementwise on arith.divsi
// symptom: wrong-result NarrowElementwise on arith.minsi
// symptom: wrong-result NarrowElementwise on arith.remsi
// symptom: wrong-result NarrowElementwise on arith.shrsi
// symptom: wrong-result NarrowElementwise on arith.ceildivsi
// symptom: wrong-result NarrowElementwise on arith.floordivsi
// symptom: wrong-result NarrowElementwise on arith.remui
// symptom: wrong-result NarrowElementwise on arith.shli
// symptom: wrong-result NarrowElementwise on arith.shrui

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --arith-int-range-narrowing=int-bitwidths-supported=8,16,32 \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: i1) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %0 = arith.select %arg0, %c1_i32, %c1_i32 : i32
  %c255_i32 = arith.constant 255 : i32
  %1 = arith.divsi %0, %c255_i32 : i32
  return %1 : i32
}

func.func @main() -> i32 {
  %true = arith.constant true
  %0 = call @kernel(%true) : (i1) -> i32
  return %0 : i32
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (i32)
  call @check0(%results#0) : (i32) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: i32) {
  %wants = arith.constant dense<0> : tensor<i32>
  %results = tensor.from_elements %result : tensor<i32>
  %got = tensor.extract %results[] : tensor<i32>
  %want = tensor.extract %wants[] : tensor<i32>
  %same = arith.cmpi eq, %got, %want : i32
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : i32
  }
  return
}
