// invalid-ir  linalg-fuse-elementwise-ops / FoldPadWithProducerReshapeOpByExpansion on tensor.pad
// specified type 'tensor<?x1x?xi32>' does not match the inferred type 'tensor<?x1x1xi32>'
//
// A pad whose padding is a constant SSA value is moved above a collapse_shape,
// with a type that is too dynamic for it. A pass must turn valid IR into valid
// IR, or fail.
//
// passes: --linalg-fuse-elementwise-ops
// target: rewrite
// signature: invalid-ir FoldPadWithProducerReshapeOpByExpansion on tensor.pad

// XFAIL: *
// RUN: mlir-opt %s --linalg-fuse-elementwise-ops

func.func @kernel(%arg0: tensor<1x?x1xi32>) -> tensor<?x?xi32> {
  %c1_i32 = arith.constant 1 : i32
  %collapsed = tensor.collapse_shape %arg0 [[0], [1, 2]] : tensor<1x?x1xi32> into tensor<1x?xi32>
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%c1) : tensor<?x1xi32>
  %transposed = linalg.transpose ins(%collapsed : tensor<1x?xi32>) outs(%0 : tensor<?x1xi32>) permutation = [1, 0] 
  %c0 = arith.constant 0 : index
  %padded = tensor.pad %transposed low[0, %c0] high[0, 0] {
  ^bb0(%arg1: index, %arg2: index):
    tensor.yield %c1_i32 : i32
  } : tensor<?x1xi32> to tensor<?x?xi32>
  return %padded : tensor<?x?xi32>
}

func.func @main() -> tensor<?x?xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1x1xi32> to tensor<1x?x1xi32>
  %0 = call @kernel(%cast) : (tensor<1x?x1xi32>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}
