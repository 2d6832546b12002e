// crash  convert-linalg-to-loops
// died of signal 6 (Aborted): LLVM ERROR: out of memory Allocation failed
//
// A rank-reducing subview with a stride on a dimension of size 1 is valid, but
// which dimensions it drops is worked out wrongly or not at all. A pass must
// not crash on valid IR.
//
// target: cpu
// signature: crash convert-linalg-to-loops

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops

func.func @kernel() -> tensor<5x?x1xi32> {
  %0 = tensor.empty() : tensor<5x1x7x1x1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]} outs(%0 : tensor<5x1x7x1x1xi32>) {
  ^bb0(%out: i32):
    linalg.yield %out : i32
  } -> tensor<5x1x7x1x1xi32>
  %c1 = arith.constant 1 : index
  %extracted_slice = tensor.extract_slice %1[0, 0, 0, 0, 0] [5, %c1, 1, 1, 1] [1, 1, 2, 1, 1] : tensor<5x1x7x1x1xi32> to tensor<5x?x1xi32>
  return %extracted_slice : tensor<5x?x1xi32>
}

func.func @main() -> tensor<5x?x1xi32> {
  %0 = call @kernel() : () -> tensor<5x?x1xi32>
  return %0 : tensor<5x?x1xi32>
}
