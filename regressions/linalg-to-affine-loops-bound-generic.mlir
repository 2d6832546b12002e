// invalid-ir  convert-linalg-to-affine-loops / LinalgRewritePattern on linalg.generic
// 'affine.for' op operand cannot be used as a dimension id
//
// The size of a buffer that a loop carries is no affine symbol, yet it becomes
// the bound of an affine.for. A pass must decline, or leave valid IR.
//
// passes: --one-shot-bufferize=allow-return-allocs-from-loops --convert-linalg-to-affine-loops
// target: rewrite
// signature: invalid-ir LinalgRewritePattern on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize=allow-return-allocs-from-loops \
// RUN:   --convert-linalg-to-affine-loops

func.func @kernel(%arg0: tensor<1x1x?xi8>, %arg1: tensor<1x1x?xi8>) -> tensor<1x1x?xi8> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = scf.for %arg2 = %c0 to %c1 step %c1 iter_args(%arg3 = %arg1) -> (tensor<1x1x?xi8>) {
    %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg3 : tensor<1x1x?xi8>) outs(%arg0 : tensor<1x1x?xi8>) {
    ^bb0(%in: i8, %out: i8):
      linalg.yield %in : i8
    } -> tensor<1x1x?xi8>
    scf.yield %1 : tensor<1x1x?xi8>
  }
  return %0 : tensor<1x1x?xi8>
}

func.func @main() -> tensor<1x1x?xi8> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi8>
  %cast = tensor.cast %cst : tensor<1x1x1xi8> to tensor<1x1x?xi8>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1xi8>
  %cast_1 = tensor.cast %cst_0 : tensor<1x1x1xi8> to tensor<1x1x?xi8>
  %0 = call @kernel(%cast, %cast_1) : (tensor<1x1x?xi8>, tensor<1x1x?xi8>) -> tensor<1x1x?xi8>
  return %0 : tensor<1x1x?xi8>
}
