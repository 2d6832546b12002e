// crash  convert-linalg-to-loops / LinalgRewritePattern on linalg.batch_matmul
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

func.func @kernel(%arg0: index, %arg1: tensor<1x2x1xi32>, %arg2: tensor<1x?x1xi32>, %arg3: tensor<1x1x1x2xi32>) -> tensor<1x?x1xi32> {
  %extracted_slice = tensor.extract_slice %arg3[0, 0, 0, 0] [1, 1, %arg0, 2] [1, 1, 2, 1] : tensor<1x1x1x2xi32> to tensor<1x?x2xi32>
  %0 = linalg.batch_matmul ins(%extracted_slice, %arg1 : tensor<1x?x2xi32>, tensor<1x2x1xi32>) outs(%arg2 : tensor<1x?x1xi32>) -> tensor<1x?x1xi32>
  return %0 : tensor<1x?x1xi32>
}

func.func @main() -> tensor<1x?x1xi32> {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<[[[1], [2]]]> : tensor<1x2x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1xi32>
  %cast = tensor.cast %cst_0 : tensor<1x1x1xi32> to tensor<1x?x1xi32>
  %cst_1 = arith.constant dense<[[[[1, 2]]]]> : tensor<1x1x1x2xi32>
  %0 = call @kernel(%c1, %cst, %cast, %cst_1) : (index, tensor<1x2x1xi32>, tensor<1x?x1xi32>, tensor<1x1x1x2xi32>) -> tensor<1x?x1xi32>
  return %0 : tensor<1x?x1xi32>
}
