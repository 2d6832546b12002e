// crash  convert-linalg-to-loops / LinalgRewritePattern on linalg.broadcast
// died of signal 6 (Aborted): LLVM ERROR: out of memory Allocation failed
//
// A rank-reducing subview with a stride on a dimension of size 1 is valid, but
// which dimensions it drops is worked out wrongly or not at all. A pass must
// not crash on valid IR.
//
// passes: --canonicalize
// target: cpu
// signature: crash LinalgRewritePattern on linalg.*

// The crash depends on what the stack holds, which lazy binding would make
// depend on the CPU.
// XFAIL: *
// RUN: env LD_BIND_NOW=1 mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops

func.func @kernel(%arg0: tensor<2x1x2xi32>, %arg1: index) -> tensor<1x1x2x?x?xi32> {
  %c2 = arith.constant 2 : index
  %extracted_slice = tensor.extract_slice %arg0[0, 0, 0] [%c2, 1, 2] [1, 2, 1] : tensor<2x1x2xi32> to tensor<?x1x2xi32>
  %c2_0 = arith.constant 2 : index
  %expanded = tensor.expand_shape %extracted_slice [[0], [1, 2], [3]] output_shape [%c2_0, 1, 1, 2] : tensor<?x1x2xi32> into tensor<?x1x1x2xi32>
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %extracted_slice_1 = tensor.extract_slice %expanded[0, 0, %c0, 0] [2, %c1, %arg1, 1] [1, 1, 1, 2] : tensor<?x1x1x2xi32> to tensor<2x?x?xi32>
  %c1_2 = arith.constant 1 : index
  %0 = tensor.empty(%arg1, %c1_2) : tensor<1x1x2x?x?xi32>
  %broadcasted = linalg.broadcast ins(%extracted_slice_1 : tensor<2x?x?xi32>) outs(%0 : tensor<1x1x2x?x?xi32>) dimensions = [0, 1] 
  return %broadcasted : tensor<1x1x2x?x?xi32>
}

func.func @main() -> tensor<1x1x2x?x?xi32> {
  %cst = arith.constant dense<[[[1, 2]], [[3, 4]]]> : tensor<2x1x2xi32>
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%cst, %c1) : (tensor<2x1x2xi32>, index) -> tensor<1x1x2x?x?xi32>
  return %0 : tensor<1x1x2x?x?xi32>
}
