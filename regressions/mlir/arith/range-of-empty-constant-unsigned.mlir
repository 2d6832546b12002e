// crash  arith-unsigned-when-equivalent
// died of signal 11 (Segmentation fault)
//
// Integer range analysis crashes on a constant with no elements, which is valid
// IR.
//
// passes: --arith-unsigned-when-equivalent
// target: rewrite
// signature: crash arith-unsigned-when-equivalent
// symptom: crash int-range-optimizations
// features: contraction elementwise input0-reduced-earlier input1-reduced-earlier reduction scf.if tensor.bitcast tensor.concat tensor.extract

// XFAIL: *
// RUN: mlir-opt %s --arith-unsigned-when-equivalent

func.func @kernel(%arg0: tensor<1x0xi32>) -> tensor<1x0xi32> {
  %cst = arith.constant dense<> : tensor<1x0xi32>
  %0 = arith.divsi %arg0, %cst : tensor<1x0xi32>
  return %0 : tensor<1x0xi32>
}

func.func @main() -> tensor<1x0xi32> {
  %cst = arith.constant dense<> : tensor<1x0xi32>
  %0 = call @kernel(%cst) : (tensor<1x0xi32>) -> tensor<1x0xi32>
  return %0 : tensor<1x0xi32>
}
