// invalid-ir  canonicalize / fold on tosa.reshape
// 'tosa.const' op failed to verify that all of {values, output} have same shape
//
// A constant is reshaped to the operand's numbers as they stand, with the -1
// that stands for the remaining size. A pass must turn valid IR into valid IR,
// or fail.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir fold on tosa.reshape
// symptom: invalid-ir vectorize_children on tosa.const
// symptom: invalid-ir tosa-to-arith on arith.constant

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel() -> tensor<1x2xi32> {
  %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = tosa.const_shape  {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %cst, %0 : (tensor<2xi32>, !tosa.shape<2>) -> tensor<1x2xi32>
  return %1 : tensor<1x2xi32>
}

func.func @main() -> tensor<1x2xi32> {
  %0 = call @kernel() : () -> tensor<1x2xi32>
  return %0 : tensor<1x2xi32>
}
