// crash  canonicalize
// died of signal 11 (Segmentation fault)
//
// The mask of an empty vector.mask becomes all true, and the pass crashes. The
// definition allows an empty one, with a passthru.
//
// passes: --canonicalize
// target: rewrite
// signature: crash canonicalize

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: tensor<1x1xi32>, %arg1: vector<1x1xi32>, %arg2: vector<1x1xi32>) -> tensor<1x1xi32> {
  %c1 = arith.constant 1 : index
  %0 = vector.create_mask %c1, %c1 : vector<1x1xi1>
  %1 = vector.mask %0, %arg2 { vector.yield %arg1 : vector<1x1xi32> } : vector<1x1xi1> -> vector<1x1xi32>
  %c0 = arith.constant 0 : index
  %2 = vector.transfer_write %1, %arg0[%c0, %c0] {in_bounds = [true, true]} : vector<1x1xi32>, tensor<1x1xi32>
  return %2 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cst_0 = arith.constant dense<1> : vector<1x1xi32>
  %cst_1 = arith.constant dense<1> : vector<1x1xi32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1x1xi32>, vector<1x1xi32>, vector<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
