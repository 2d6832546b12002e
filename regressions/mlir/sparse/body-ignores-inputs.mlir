// crash  sparsification-and-bufferization / GenericOpSparsifier on linalg.generic
// died of signal 11 (Segmentation fault)
//
// A generic with a sparse input only yields its init. A pass must not crash on
// valid IR.
//
// passes: --sparsification-and-bufferization
// target: rewrite
// signature: crash GenericOpSparsifier on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --sparsification-and-bufferization

func.func @kernel(%arg0: tensor<1x1xi32>, %arg1: tensor<1xi32>, %arg2: tensor<1x1xi32, #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed, d1 : compressed) }>>) -> tensor<1xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>, affine_map<(d0, d1, d2) -> (d0)>], iterator_types = ["parallel", "reduction", "reduction"]} ins(%arg0, %arg2 : tensor<1x1xi32>, tensor<1x1xi32, #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed, d1 : compressed) }>>) outs(%arg1 : tensor<1xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    linalg.yield %out : i32
  } -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1xi32>
  %cst_1 = arith.constant dense<1> : tensor<1x1xi32, #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed, d1 : compressed) }>>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1x1xi32>, tensor<1xi32>, tensor<1x1xi32, #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed, d1 : compressed) }>>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
