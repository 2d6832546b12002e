// wrong-result  arith-int-range-narrowing / NarrowElementwise on arith.remui
// result 0 differs in 1 of 3 elements, first at [2]: expected 8, got 2
//
// An unsigned remainder is narrowed though its dividend may be negative. Read
// as unsigned, that dividend is another number in each width.
//
// passes: --arith-int-range-narrowing=int-bitwidths-supported=8,16,32
// target: rewrite
// signature: wrong-result NarrowElementwise on arith.remui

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

func.func @kernel(%arg0: tensor<3xi32>, %arg1: tensor<3xi32>) -> tensor<3xi32> {
  %c1_i32 = arith.constant 1 : i32
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0, %arg1 : tensor<3xi32>, tensor<3xi32>) outs(%arg0 : tensor<3xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    %1 = arith.trunci %in : i32 to i8
    %2 = arith.extsi %1 : i8 to i32
    %3 = arith.trunci %in_0 : i32 to i16
    %4 = arith.extsi %3 : i16 to i32
    %5 = arith.maxsi %4, %c1_i32 : i32
    %6 = arith.remui %2, %5 : i32
    linalg.yield %6 : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

func.func @main() -> tensor<3xi32> {
  %cst = arith.constant dense<[1, 2, -5]> : tensor<3xi32>
  %cst_0 = arith.constant dense<[1, 2, 9]> : tensor<3xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<3xi32>)
  call @check0(%results#0) : (tensor<3xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<3xi32>) {
  %wants = arith.constant dense<[0, 0, 8]> : tensor<3xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 3 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<3xi32>
    %want = tensor.extract %wants[%i0] : tensor<3xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
