// invalid-ir  affine-super-vectorize on index.shl
// 'index.shl' op operand #0 must be index, but got 'vector<2xindex>'
//
// An op that takes only scalars is given vector operands. A pass must leave
// valid IR.
//
// passes: --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' --convert-linalg-to-affine-loops --affine-super-vectorize=virtual-vector-size=2
// target: rewrite
// signature: invalid-ir affine-super-vectorize on index.shl

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-affine-loops \
// RUN:   --affine-super-vectorize=virtual-vector-size=2

func.func @kernel(%arg0: tensor<2xindex>) -> tensor<2xindex> {
  %0:2 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<2xindex>) outs(%arg0, %arg0 : tensor<2xindex>, tensor<2xindex>) {
  ^bb0(%in: index, %out: index, %out_0: index):
    %1 = index.shl %in, %in
    linalg.yield %out_0, %1 : index, index
  } -> (tensor<2xindex>, tensor<2xindex>)
  return %0#0 : tensor<2xindex>
}

func.func @main() -> tensor<2xindex> {
  %cst = arith.constant dense<[1, 2]> : tensor<2xindex>
  %0 = call @kernel(%cst) : (tensor<2xindex>) -> tensor<2xindex>
  return %0 : tensor<2xindex>
}
