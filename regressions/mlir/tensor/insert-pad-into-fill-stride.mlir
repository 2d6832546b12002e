// wrong-result  canonicalize / FoldInsertPadIntoFill on tensor.insert_slice
// result 0 differs in 2 of 7 elements, first at [2]: expected 1, got 4415
//
// The low padding is added to the offset without being multiplied by the
// stride. tensor.insert_slice puts element i at offset + i * stride.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result FoldInsertPadIntoFill on tensor.insert_slice

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<1xi32>) -> tensor<7xi32> {
  %c1_i32 = arith.constant 1 : i32
  %padded = tensor.pad %arg0 low[2] high[0] {
  ^bb0(%arg1: index):
    tensor.yield %c1_i32 : i32
  } : tensor<1xi32> to tensor<3xi32>
  %0 = tensor.empty() : tensor<7xi32>
  %1 = linalg.fill ins(%c1_i32 : i32) outs(%0 : tensor<7xi32>) -> tensor<7xi32>
  %inserted_slice = tensor.insert_slice %padded into %1[0] [3] [3] : tensor<3xi32> into tensor<7xi32>
  return %inserted_slice : tensor<7xi32>
}

func.func @main() -> tensor<7xi32> {
  %cst = arith.constant dense<4415> : tensor<1xi32>
  %0 = call @kernel(%cst) : (tensor<1xi32>) -> tensor<7xi32>
  return %0 : tensor<7xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<7xi32>)
  call @check0(%results#0) : (tensor<7xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<7xi32>) {
  %wants = arith.constant dense<[1, 1, 1, 1, 1, 1, 4415]> : tensor<7xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 7 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<7xi32>
    %want = tensor.extract %wants[%i0] : tensor<7xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
