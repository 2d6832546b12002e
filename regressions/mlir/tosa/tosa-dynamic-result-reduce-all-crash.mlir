// crash  tosa-to-linalg / ReduceConverter on tosa.reduce_all
// died of signal 11 (Segmentation fault)
//
// The result's type hides a size that the operand's type gives. A pass must not
// crash on valid IR.
//
// passes: --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// target: rewrite
// signature: crash ReduceConverter on tosa.reduce_all
// symptom: crash ReduceConverter on tosa.reduce_any
// symptom: crash ReduceConverter on tosa.reduce_max
// symptom: crash ReduceConverter on tosa.reduce_min
// symptom: crash ReduceConverter on tosa.reduce_sum
// symptom: crash ReduceConverter on tosa.reduce_product

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'

func.func @kernel(%arg0: tensor<1x1xi1>) -> tensor<?x1xi1> {
  %0 = tosa.reduce_all %arg0 {axis = 0 : i32} : (tensor<1x1xi1>) -> tensor<?x1xi1>
  return %0 : tensor<?x1xi1>
}

func.func @main() -> tensor<?x1xi1> {
  %cst = arith.constant dense<true> : tensor<1x1xi1>
  %0 = call @kernel(%cst) : (tensor<1x1xi1>) -> tensor<?x1xi1>
  return %0 : tensor<?x1xi1>
}
