// invalid-ir  linalg-specialize-generic-ops / LinalgSpecializationPattern on linalg.generic
// 'linalg.batch_matmul' op inferred input/output operand #1 has shape's dimension #1 to be 2, but found 1
//
// A contraction that reads an operand transposed becomes a named matmul with
// the default indexing maps. A pass must turn valid IR into valid IR, or fail.
//
// passes: --canonicalize --linalg-specialize-generic-ops
// target: rewrite
// signature: invalid-ir LinalgSpecializationPattern on linalg.*
// features: input0-reduced-earlier input0-reduced-last input1-reduced-earlier input1-reduced-last

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --linalg-specialize-generic-ops

func.func @kernel(%arg0: tensor<1x?x2xf32>, %arg1: tensor<1x1x2xf32>) -> tensor<1x?x1xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%c1) : tensor<1x?x1xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : tensor<1x?x2xf32>, tensor<1x1x2xf32>) outs(%0 : tensor<1x?x1xf32>) {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    %2 = arith.mulf %in, %in_0 : f32
    %3 = arith.addf %out, %2 : f32
    linalg.yield %3 : f32
  } -> tensor<1x?x1xf32>
  return %1 : tensor<1x?x1xf32>
}

func.func @main() -> tensor<1x?x1xf32> {
  %cst = arith.constant dense<[[[1.000000e+00, 2.000000e+00]]]> : tensor<1x1x2xf32>
  %cast = tensor.cast %cst : tensor<1x1x2xf32> to tensor<1x?x2xf32>
  %cst_0 = arith.constant dense<[[[1.000000e+00, 2.000000e+00]]]> : tensor<1x1x2xf32>
  %0 = call @kernel(%cast, %cst_0) : (tensor<1x?x2xf32>, tensor<1x1x2xf32>) -> tensor<1x?x1xf32>
  return %0 : tensor<1x?x1xf32>
}
