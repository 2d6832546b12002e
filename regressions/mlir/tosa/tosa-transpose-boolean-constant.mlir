// invalid-ir  tosa-reduce-transposes on tosa.const
// 'tosa.const' op has the type tensor<1x2x2xi1>, and data of another size
//
// The pass moves the bytes of an i1 constant, which holds eight elements in
// each. The new constant has too few, and reading it goes past their end. A
// pass must turn valid IR into valid IR, or fail.
//
// passes: --tosa-reduce-transposes
// target: rewrite
// signature: invalid-ir tosa-reduce-transposes on tosa.const

// XFAIL: *
// RUN: mlir-opt %s --tosa-reduce-transposes

func.func @kernel() -> tensor<1x2x2xi1> {
  %0 = "tosa.const"() <{values = dense<[[[true, false], [true, false]]]> : tensor<1x2x2xi1>}> : () -> tensor<1x2x2xi1>
  %1 = tosa.transpose %0 {perms = array<i32: 0, 2, 1>} : (tensor<1x2x2xi1>) -> tensor<1x2x2xi1>
  return %1 : tensor<1x2x2xi1>
}

func.func @main() -> tensor<1x2x2xi1> {
  %0 = call @kernel() : () -> tensor<1x2x2xi1>
  return %0 : tensor<1x2x2xi1>
}
