// crash  sparsification-and-bufferization / GenericOpSparsifier on linalg.generic
// died of signal 11 (Segmentation fault)
//
// A list of coordinates is added to a dense operand of lower rank. A pass must
// not crash on valid IR.
//
// passes: --sparsification-and-bufferization
// target: rewrite
// signature: crash GenericOpSparsifier on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --sparsification-and-bufferization

func.func @kernel(%arg0: tensor<1x1xi8>, %arg1: tensor<1x1x1xi8, #sparse_tensor.encoding<{ map = (d0, d1, d2) -> (d0 : compressed(nonunique), d1 : singleton(nonunique), d2 : singleton) }>>) -> tensor<1x1x1xi8> {
  %0 = tensor.empty() : tensor<1x1x1xi8>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg1, %arg0 : tensor<1x1x1xi8, #sparse_tensor.encoding<{ map = (d0, d1, d2) -> (d0 : compressed(nonunique), d1 : singleton(nonunique), d2 : singleton) }>>, tensor<1x1xi8>) outs(%0 : tensor<1x1x1xi8>) {
  ^bb0(%in: i8, %in_0: i8, %out: i8):
    %2 = arith.addi %in, %in_0 : i8
    linalg.yield %2 : i8
  } -> tensor<1x1x1xi8>
  return %1 : tensor<1x1x1xi8>
}

func.func @main() -> tensor<1x1x1xi8> {
  %cst = arith.constant dense<1> : tensor<1x1xi8>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1xi8, #sparse_tensor.encoding<{ map = (d0, d1, d2) -> (d0 : compressed(nonunique), d1 : singleton(nonunique), d2 : singleton) }>>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1xi8>, tensor<1x1x1xi8, #sparse_tensor.encoding<{ map = (d0, d1, d2) -> (d0 : compressed(nonunique), d1 : singleton(nonunique), d2 : singleton) }>>) -> tensor<1x1x1xi8>
  return %0 : tensor<1x1x1xi8>
}
