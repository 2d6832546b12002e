// invalid-ir  sparsification-and-bufferization / GenericOpReinterpretMap on linalg.generic
// 'linalg.generic' op invalid indexing maps are non-invertible: ((d0, d1) -> (0, d0, d0))
//
// A generic reads a vector that is stored in blocks and writes a dense one, and
// gets indexing maps that cannot be inverted. A pass must leave valid IR.
//
// passes: --sparsification-and-bufferization
// target: rewrite
// signature: invalid-ir GenericOpReinterpretMap on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --sparsification-and-bufferization

func.func @kernel(%arg0: tensor<2xi32, #sparse_tensor.encoding<{ map = (d0) -> (d0 floordiv 2 : compressed, d0 mod 2 : compressed) }>>) -> tensor<2xi32> {
  %0 = tensor.empty() : tensor<2xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<2xi32, #sparse_tensor.encoding<{ map = (d0) -> (d0 floordiv 2 : compressed, d0 mod 2 : compressed) }>>) outs(%0 : tensor<2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2xi32>
  return %1 : tensor<2xi32>
}
