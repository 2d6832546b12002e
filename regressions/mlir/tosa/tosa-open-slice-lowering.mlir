// invalid-ir  tosa-to-tensor
// expected type to be 'tensor<1x1x?xi32>' or a rank-reduced version. (size mismatch)
//
// A size of -1 is lowered to a dynamic size, but the static result type is
// kept. A pass must turn valid IR into valid IR, or fail.
//
// passes: --tosa-to-tensor
// target: rewrite
// signature: invalid-ir tosa-to-tensor

// XFAIL: *
// RUN: mlir-opt %s --tosa-to-tensor

func.func @kernel() -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<[[[1]], [[2]]]> : tensor<2x1x1xi32>
  %0 = tosa.const_shape  {values = dense<0> : tensor<3xindex>} : () -> !tosa.shape<3>
  %1 = tosa.const_shape  {values = dense<[1, 1, -1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %2 = tosa.slice %cst, %0, %1 : (tensor<2x1x1xi32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<1x1x1xi32>
  return %2 : tensor<1x1x1xi32>
}

func.func @main() -> tensor<1x1x1xi32> {
  %0 = call @kernel() : () -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}
