// invalid-ir  arith-expand
// expected add/mul op in the body
//
// The conversion of a bf16 is expanded inside the region of a named
// contraction, whose verifier allows only casts there.
//
// passes: --arith-expand=include-bf16
// target: rewrite
// signature: invalid-ir arith-expand
// features: contraction input0-reduced-earlier input1-reduced-earlier

// XFAIL: *
// RUN: mlir-opt %s --arith-expand=include-bf16

func.func @kernel(%arg0: tensor<1x1x1xbf16>, %arg1: tensor<1x1x1xf32>, %arg2: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
  %0 = linalg.batch_matmul ins(%arg1, %arg0 : tensor<1x1x1xf32>, tensor<1x1x1xbf16>) outs(%arg2 : tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %0 : tensor<1x1x1xf32>
}

func.func @main() -> tensor<1x1x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1xbf16>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %cst_1 = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1x1x1xbf16>, tensor<1x1x1xf32>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %0 : tensor<1x1x1xf32>
}
