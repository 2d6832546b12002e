// invalid-ir  linalg-fuse-elementwise-ops / FoldReshapeWithProducerPadOpByExpansion on tensor.expand_shape
// specified type 'tensor<?x3x1xi32>' does not match the inferred type 'tensor<2x3x1xi32>'
//
// A pad whose padding is a constant SSA value is moved below an expand_shape,
// with a type that is too dynamic for it. A pass must turn valid IR into valid
// IR, or fail.
//
// passes: --linalg-fuse-elementwise-ops
// target: rewrite
// signature: invalid-ir FoldReshapeWithProducerPadOpByExpansion on tensor.expand_shape

// XFAIL: *
// RUN: mlir-opt %s --linalg-fuse-elementwise-ops

func.func @kernel() -> tensor<?x3x1xi32> {
  %c2 = arith.constant 2 : index
  %c1_i32 = arith.constant 1 : i32
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<1> : tensor<1x3xi32>
  %padded = tensor.pad %cst low[0, 0] high[%c1, 0] {
  ^bb0(%arg0: index, %arg1: index):
    tensor.yield %c1_i32 : i32
  } : tensor<1x3xi32> to tensor<?x3xi32>
  %expanded = tensor.expand_shape %padded [[0], [1, 2]] output_shape [%c2, 3, 1] : tensor<?x3xi32> into tensor<?x3x1xi32>
  return %expanded : tensor<?x3x1xi32>
}

func.func @main() -> tensor<?x3x1xi32> {
  %0 = call @kernel() : () -> tensor<?x3x1xi32>
  return %0 : tensor<?x3x1xi32>
}
