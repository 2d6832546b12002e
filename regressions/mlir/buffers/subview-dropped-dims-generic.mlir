// crash  convert-linalg-to-loops / LinalgRewritePattern on linalg.generic
// died of signal 6 (Aborted): LLVM ERROR: out of memory Allocation failed
//
// A rank-reducing subview with a stride on a dimension of size 1 is valid, but
// which dimensions it drops is worked out wrongly or not at all. A pass must
// not crash on valid IR.
//
// passes: --canonicalize
// target: cpu
// signature: crash LinalgRewritePattern on linalg.*
// features: input0-reduced-last input1-reduced-earlier

// The crash depends on what the stack holds, which lazy binding would make
// depend on the CPU.
// XFAIL: *
// RUN: env LD_BIND_NOW=1 mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops

func.func @kernel(%arg0: index, %arg1: tensor<1x1x1xi32>) -> tensor<4x?x?x?xi32> {
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %extracted_slice = tensor.extract_slice %arg1[0, 0, 0] [%arg0, 1, %c1] [%arg0, 1, 1] : tensor<1x1x1xi32> to tensor<?x?xi32>
  %0 = tensor.empty(%c2, %arg0, %arg0) : tensor<4x?x?x?xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%extracted_slice : tensor<?x?xi32>) outs(%0 : tensor<4x?x?x?xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<4x?x?x?xi32>
  return %1 : tensor<4x?x?x?xi32>
}

func.func @main() -> tensor<4x?x?x?xi32> {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %0 = call @kernel(%c1, %cst) : (index, tensor<1x1x1xi32>) -> tensor<4x?x?x?xi32>
  return %0 : tensor<4x?x?x?xi32>
}
