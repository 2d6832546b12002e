// crash  canonicalize / ConvertToStaticExpandShape on tensor.expand_shape
// died of signal 11 (Segmentation fault)
//
// Making an expand_shape static crashes after it has been merged with a
// collapse_shape. A pass must not crash on valid IR.
//
// passes: --canonicalize=top-down=false
// target: rewrite
// signature: crash ConvertToStaticExpandShape on tensor.expand_shape

// XFAIL: *
// RUN: mlir-opt %s --canonicalize=top-down=false

func.func @kernel() -> tensor<?x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %cast = tensor.cast %cst : tensor<1xi32> to tensor<?xi32>
  %c1 = arith.constant 1 : index
  %expanded = tensor.expand_shape %cast [[0, 1, 2, 3]] output_shape [%c1, 1, 1, 1] : tensor<?xi32> into tensor<?x1x1x1xi32>
  %collapsed = tensor.collapse_shape %expanded [[0, 1], [2], [3]] : tensor<?x1x1x1xi32> into tensor<?x1x1xi32>
  return %collapsed : tensor<?x1x1xi32>
}

func.func @main() -> tensor<?x1x1xi32> {
  %0 = call @kernel() : () -> tensor<?x1x1xi32>
  return %0 : tensor<?x1x1xi32>
}
