// crash  linalg-fold-unit-extent-dims / DropPadUnitDims on tensor.pad
// died of signal 11 (Segmentation fault)
//
// The new pad uses a constant from the region of the old one, which is then
// erased. A pass must not crash on valid IR.
//
// passes: --linalg-fold-unit-extent-dims
// target: rewrite
// signature: crash DropPadUnitDims on tensor.pad
// symptom: crash linalg-fold-unit-extent-dims
// symptom: invalid-ir fuse_producers
// symptom: invalid-ir fuse_along_reduction
// symptom: invalid-ir vectorize_pad
// features: compound-map convolution elementwise input1-reduced-earlier input1-reduced-last tensor.pad

// XFAIL: *
// RUN: mlir-opt %s --linalg-fold-unit-extent-dims

func.func @kernel(%arg0: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %padded = tensor.pad %arg0 low[0, 0] high[0, 0] {
  ^bb0(%arg1: index, %arg2: index):
    %c56561_i32 = arith.constant 56561 : i32
    tensor.yield %c56561_i32 : i32
  } : tensor<1x1xi32> to tensor<1x1xi32>
  return %padded : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
