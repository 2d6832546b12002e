// crash  convert-linalg-to-loops / LinalgRewritePattern on linalg.copy
// died of signal 6 (Aborted): LLVM ERROR: out of memory Allocation failed
//
// A rank-reducing subview with a stride on a dimension of size 1 is valid, but
// which dimensions it drops is worked out wrongly or not at all. A pass must
// not crash on valid IR.
//
// target: cpu
// signature: crash LinalgRewritePattern on linalg.*

// The crash depends on what the stack holds, which lazy binding would make
// depend on the CPU.
// XFAIL: *
// RUN: env LD_BIND_NOW=1 mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops

func.func @kernel(%arg0: index, %arg1: tensor<2x1x1x2xi32>) -> tensor<2x?x1xi32> {
  %extracted_slice = tensor.extract_slice %arg1[0, 0, 0, 0] [2, %arg0, 1, 1] [1, 1, 2, 2] : tensor<2x1x1x2xi32> to tensor<2x?x1xi32>
  %0 = tensor.empty(%arg0) : tensor<2x?x1xi32>
  %1 = linalg.copy ins(%extracted_slice : tensor<2x?x1xi32>) outs(%0 : tensor<2x?x1xi32>) -> tensor<2x?x1xi32>
  return %1 : tensor<2x?x1xi32>
}

func.func @main() -> tensor<2x?x1xi32> {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<[[[[1, 2]]], [[[3, 4]]]]> : tensor<2x1x1x2xi32>
  %0 = call @kernel(%c1, %cst) : (index, tensor<2x1x1x2xi32>) -> tensor<2x?x1xi32>
  return %0 : tensor<2x?x1xi32>
}
