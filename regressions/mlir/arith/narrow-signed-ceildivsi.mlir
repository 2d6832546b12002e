// wrong-result  arith-int-range-narrowing / NarrowElementwise on arith.ceildivsi
// result 0 differs: expected 37, got 0
//
// An op that reads its operands as signed is narrowed though they fit the
// narrow type only as unsigned numbers. Their top bit becomes a sign.
//
// passes: --arith-int-range-narrowing=int-bitwidths-supported=8
// target: rewrite
// signature: wrong-result NarrowElementwise on arith.ceildivsi

// XFAIL: *
// RUN: mlir-opt %s --arith-int-range-narrowing=int-bitwidths-supported=8 \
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

func.func @kernel(%arg0: i8) -> i32 {
  %0 = arith.extui %arg0 : i8 to i32
  %c7_i32 = arith.constant 7 : i32
  %1 = arith.ceildivsi %0, %c7_i32 : i32
  return %1 : i32
}

func.func @main() -> i32 {
  %c-3_i8 = arith.constant -3 : i8
  %0 = call @kernel(%c-3_i8) : (i8) -> i32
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
  %wants = arith.constant dense<37> : tensor<i32>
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
