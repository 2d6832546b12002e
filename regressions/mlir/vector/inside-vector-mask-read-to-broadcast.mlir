// invalid-ir  canonicalize / TransferReadAfterWriteToBroadcast on vector.transfer_read
// 'vector.mask' op expects a MaskableOpInterface within the mask region
//
// A read inside a vector.mask is replaced by a broadcast of what was written.
// The region of a vector.mask may hold only the one maskable op, and a pattern
// must leave valid IR.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir TransferReadAfterWriteToBroadcast on vector.transfer_read
// symptom: invalid-ir vectorize_children on vector.mask
// features: scalable

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: vector<1xi32>, %arg1: vector<1xi1>, %arg2: tensor<1xi32>) -> tensor<1x1xi32> {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %0 = vector.transfer_write %arg0, %arg2[%c0] {in_bounds = [true]} : vector<1xi32>, tensor<1xi32>
  %1 = vector.mask %arg1 { vector.transfer_read %0[%c0], %c1_i32 {in_bounds = [true, true], permutation_map = affine_map<(d0) -> (0, d0)>} : tensor<1xi32>, vector<1x1xi32> } : vector<1xi1> -> vector<1x1xi32>
  %2 = tensor.empty() : tensor<1x1xi32>
  %3 = vector.transfer_write %1, %2[%c0, %c0] {in_bounds = [true, true]} : vector<1x1xi32>, tensor<1x1xi32>
  return %3 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : vector<1xi32>
  %cst_0 = arith.constant dense<true> : vector<1xi1>
  %cst_1 = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (vector<1xi32>, vector<1xi1>, tensor<1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
