// crash  tosa-to-linalg / ReduceConverter on tosa.reduce_product
// died of signal 11 (Segmentation fault)
//
// The result's type hides a size that the operand's type gives. A pass must not
// crash on valid IR.
//
// passes: --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// target: rewrite
// signature: crash ReduceConverter on tosa.reduce_product

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'

func.func @kernel(%arg0: tensor<1x1x1xf32>) -> tensor<1x1x?xf32> {
  %0 = tosa.reduce_product %arg0 {axis = 0 : i32} : (tensor<1x1x1xf32>) -> tensor<1x1x?xf32>
  return %0 : tensor<1x1x?xf32>
}

func.func @main() -> tensor<1x1x?xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %0 = call @kernel(%cst) : (tensor<1x1x1xf32>) -> tensor<1x1x?xf32>
  return %0 : tensor<1x1x?xf32>
}
