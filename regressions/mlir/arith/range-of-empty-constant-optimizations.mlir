// crash  int-range-optimizations
// died of signal 11 (Segmentation fault)
//
// Integer range analysis crashes on a constant with no elements, which is valid
// IR.
//
// passes: --int-range-optimizations
// target: rewrite
// signature: crash int-range-optimizations
// features: elementwise reduction scf.if tensor.concat

// XFAIL: *
// RUN: mlir-opt %s --int-range-optimizations

func.func @kernel(%arg0: tensor<1x0xi32>) -> tensor<1x0xi32> {
  %0 = arith.addi %arg0, %arg0 : tensor<1x0xi32>
  %cst = arith.constant dense<> : tensor<1x0xi32>
  %1 = arith.addi %0, %cst : tensor<1x0xi32>
  return %1 : tensor<1x0xi32>
}

func.func @main() -> tensor<1x0xi32> {
  %cst = arith.constant dense<> : tensor<1x0xi32>
  %0 = call @kernel(%cst) : (tensor<1x0xi32>) -> tensor<1x0xi32>
  return %0 : tensor<1x0xi32>
}
