// wrong-result  arith-int-range-narrowing / NarrowElementwise on arith.maxsi
// result 0 differs in 1 of 2 elements, first at [1]: expected 207, got 0
//
// An op that reads its operands as signed is narrowed though they fit the
// narrow type only as unsigned numbers. Their top bit becomes a sign.
//
// passes: --arith-int-range-narrowing=int-bitwidths-supported=8,16,32
// target: rewrite
// signature: wrong-result NarrowElementwise on arith.maxsi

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

func.func @kernel(%arg0: tensor<2xi16>) -> tensor<2xi16> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<2xi16>) outs(%arg0 : tensor<2xi16>) {
  ^bb0(%in: i16, %out: i16):
    %1 = arith.trunci %in : i16 to i8
    %2 = arith.extui %1 : i8 to i16
    %c0_i16 = arith.constant 0 : i16
    %3 = arith.maxsi %2, %c0_i16 : i16
    linalg.yield %3 : i16
  } -> tensor<2xi16>
  return %0 : tensor<2xi16>
}

func.func @main() -> tensor<2xi16> {
  %cst = arith.constant dense<[1, -49]> : tensor<2xi16>
  %0 = call @kernel(%cst) : (tensor<2xi16>) -> tensor<2xi16>
  return %0 : tensor<2xi16>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2xi16>)
  call @check0(%results#0) : (tensor<2xi16>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2xi16>) {
  %wants = arith.constant dense<[1, 207]> : tensor<2xi16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<2xi16>
    %want = tensor.extract %wants[%i0] : tensor<2xi16>
    %same = arith.cmpi eq, %got, %want : i16
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i16
    }
  }
  return
}
