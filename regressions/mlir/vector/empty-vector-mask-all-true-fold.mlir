// crash  canonicalize / fold on vector.mask
// died of signal 11 (Segmentation fault)
//
// The folder of a vector.mask whose mask is all true takes it to hold an op.
// The definition allows an empty one.
//
// passes: --canonicalize
// target: rewrite
// signature: crash fold on vector.mask
// symptom: crash canonicalize
// symptom: timeout tosa-to-tensor
// symptom: crash vectorize_children
// symptom: crash vector_materialize_masks
// symptom: crash inline
// features: elementwise vector.create_mask vector.mask vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: tensor<1x1x1xi32>, %arg1: vector<1x1x1xi32>, %arg2: vector<1x1x1xi32>) -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<true> : vector<1x1x1xi1>
  %0 = vector.mask %cst, %arg1 { vector.yield %arg2 : vector<1x1x1xi32> } : vector<1x1x1xi1> -> vector<1x1x1xi32>
  %c0 = arith.constant 0 : index
  %1 = vector.transfer_write %0, %arg0[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<1x1x1xi32>, tensor<1x1x1xi32>
  return %1 : tensor<1x1x1xi32>
}

func.func @main() -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %cst_0 = arith.constant dense<1> : vector<1x1x1xi32>
  %cst_1 = arith.constant dense<1> : vector<1x1x1xi32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1x1x1xi32>, vector<1x1x1xi32>, vector<1x1x1xi32>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}
