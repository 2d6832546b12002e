// wrong-result  sparsification-and-bufferization on memref.load
// introduces undefined behaviour: memref.load: races with another thread or iteration
//
// The iterations of an `scf.parallel` must be independent. A reduction loop
// around a parallel one is made parallel too, so its iterations race.
//
// passes: --sparsification-and-bufferization=parallelization-strategy=any-storage-any-loop
// target: rewrite
// signature: wrong-result sparsification-and-bufferization on memref.load
// symptom: wrong-result sparsification-and-bufferization on memref.store
// features: race

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @kernel(%arg0: tensor<1x2x1xi16>, %arg1: tensor<1x1xi16>) -> tensor<1x1xi16> {
  %0 = sparse_tensor.convert %arg0 : tensor<1x2x1xi16> to tensor<1x2x1xi16, #sparse_tensor.encoding<{ map = (d0, d1, d2) -> (d0 : compressed, d1 : compressed, d2 : compressed) }>>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d2)>], iterator_types = ["parallel", "reduction", "parallel"]} ins(%0 : tensor<1x2x1xi16, #sparse_tensor.encoding<{ map = (d0, d1, d2) -> (d0 : compressed, d1 : compressed, d2 : compressed) }>>) outs(%arg1 : tensor<1x1xi16>) {
  ^bb0(%in: i16, %out: i16):
    %2 = arith.addi %out, %in : i16
    linalg.yield %2 : i16
  } -> tensor<1x1xi16>
  return %1 : tensor<1x1xi16>
}

func.func @main() -> tensor<1x1xi16> {
  %cst = arith.constant dense<[[[1], [2]]]> : tensor<1x2x1xi16>
  %cst_0 = arith.constant dense<1> : tensor<1x1xi16>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x2x1xi16>, tensor<1x1xi16>) -> tensor<1x1xi16>
  return %0 : tensor<1x1xi16>
}
