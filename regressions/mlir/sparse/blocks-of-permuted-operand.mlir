// crash  sparsification-and-bufferization / GenericOpReinterpretMap on linalg.generic
// died of signal 11 (Segmentation fault)
//
// One sparse operand has blocks, and another has the same loops without blocks.
// A pass must not crash on valid IR.
//
// passes: --sparsification-and-bufferization
// target: rewrite
// signature: crash GenericOpReinterpretMap on linalg.*
// features: singleton sparse-blocks

// XFAIL: *
// RUN: mlir-opt %s --sparsification-and-bufferization

func.func @kernel(%arg0: tensor<1x1xi32>, %arg1: tensor<1x1x1xi32, #sparse_tensor.encoding<{ map = (d0, d1, d2) -> (d2 : compressed, d1 floordiv 2 : compressed, d0 floordiv 2 : dense, d1 mod 2 : compressed, d0 mod 2 : compressed) }>>, %arg2: tensor<1x1x1xi32, #sparse_tensor.encoding<{ map = (d0, d1, d2) -> (d0 : compressed, d1 : compressed, d2 : compressed) }>>) -> tensor<1x1xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d2, d1, d0)>, affine_map<(d0, d1, d2) -> (d0, d2)>], iterator_types = ["parallel", "reduction", "parallel"]} ins(%arg2, %arg1 : tensor<1x1x1xi32, #sparse_tensor.encoding<{ map = (d0, d1, d2) -> (d0 : compressed, d1 : compressed, d2 : compressed) }>>, tensor<1x1x1xi32, #sparse_tensor.encoding<{ map = (d0, d1, d2) -> (d2 : compressed, d1 floordiv 2 : compressed, d0 floordiv 2 : dense, d1 mod 2 : compressed, d0 mod 2 : compressed) }>>) outs(%arg0 : tensor<1x1xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    linalg.yield %out : i32
  } -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1xi32, #sparse_tensor.encoding<{ map = (d0, d1, d2) -> (d2 : compressed, d1 floordiv 2 : compressed, d0 floordiv 2 : dense, d1 mod 2 : compressed, d0 mod 2 : compressed) }>>
  %cst_1 = arith.constant dense<1> : tensor<1x1x1xi32, #sparse_tensor.encoding<{ map = (d0, d1, d2) -> (d0 : compressed, d1 : compressed, d2 : compressed) }>>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1x1xi32>, tensor<1x1x1xi32, #sparse_tensor.encoding<{ map = (d0, d1, d2) -> (d2 : compressed, d1 floordiv 2 : compressed, d0 floordiv 2 : dense, d1 mod 2 : compressed, d0 mod 2 : compressed) }>>, tensor<1x1x1xi32, #sparse_tensor.encoding<{ map = (d0, d1, d2) -> (d0 : compressed, d1 : compressed, d2 : compressed) }>>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
