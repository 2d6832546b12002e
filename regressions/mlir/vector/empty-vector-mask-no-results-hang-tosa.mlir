// timeout  tosa-to-tensor
// still running after 10.0 s of CPU time
//
// The folder of an empty vector.mask with no results reports success and gives
// no values, which means that it has changed the op in place. A dialect
// conversion then folds it again for ever. The definition allows an empty mask,
// and a pass must end.
//
// passes: --tosa-to-tensor
// target: rewrite
// signature: timeout tosa-to-tensor

// XFAIL: *
// RUN: timeout 1 mlir-opt %s --tosa-to-tensor

func.func @kernel(%arg0: tensor<1xf32>, %arg1: vector<1xi1>) -> tensor<1xf32> {
  vector.mask %arg1 { vector.yield } : vector<1xi1>
  return %arg0 : tensor<1xf32>
}

func.func @main() -> tensor<1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1xf32>
  %cst_0 = arith.constant dense<true> : vector<1xi1>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1xf32>, vector<1xi1>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}
