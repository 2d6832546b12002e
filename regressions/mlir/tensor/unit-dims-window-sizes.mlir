// wrong-result  linalg-fold-unit-extent-dims / DropUnitDims on linalg.generic
// introduces undefined behaviour: linalg.generic: the operands disagree on the size of a loop: 2 and 1
//
// All operand dimensions that one loop indexes alone must have the same size. A
// subscript `i + k` with `k` of size 1 becomes a plain `i`, though that
// dimension is longer than loop `i`.
//
// passes: --linalg-fold-unit-extent-dims
// target: rewrite
// signature: wrong-result DropUnitDims on linalg.*
// symptom: timeout linalg_fold_unit_extent_dims_via_reshapes
// features: elementwise

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @kernel(%arg0: tensor<2x?x2xi32>) -> tensor<2x?x1xi32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%c1) : tensor<2x?x1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d1 + d2, d1, d0)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<2x?x2xi32>) outs(%0 : tensor<2x?x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2x?x1xi32>
  return %1 : tensor<2x?x1xi32>
}

func.func @main() -> tensor<2x?x1xi32> {
  %cst = arith.constant dense<[[[1, 2]], [[3, 4]]]> : tensor<2x1x2xi32>
  %cast = tensor.cast %cst : tensor<2x1x2xi32> to tensor<2x?x2xi32>
  %0 = call @kernel(%cast) : (tensor<2x?x2xi32>) -> tensor<2x?x1xi32>
  return %0 : tensor<2x?x1xi32>
}
