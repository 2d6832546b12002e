// invalid-ir  convert-linalg-to-affine-loops / LinalgRewritePattern on linalg.transpose
// 'affine.for' op operand cannot be used as a dimension id
//
// The size of a buffer that is defined in an scf.for is no affine symbol, yet
// it becomes the bound of an affine.for. A pass must decline, or leave valid
// IR.
//
// passes: --convert-linalg-to-affine-loops
// target: rewrite
// signature: invalid-ir LinalgRewritePattern on linalg.*
// features: compound-map input0-reduced-earlier input0-reduced-last input1-reduced-earlier input1-reduced-last

// XFAIL: *
// RUN: mlir-opt %s --convert-linalg-to-affine-loops

func.func @kernel(%arg0: tensor<?x1x1xi32>) {
  %c1 = arith.constant 1 : index
  %c-1 = arith.constant -1 : index
  scf.for %arg1 = %c-1 to %c1 step %c1 {
    %0 = bufferization.to_buffer %arg0 : tensor<?x1x1xi32> to memref<?x1x1xi32>
    %alloc = memref.alloc(%c1) : memref<?x1x1xi32>
    linalg.transpose ins(%0 : memref<?x1x1xi32>) outs(%alloc : memref<?x1x1xi32>) permutation = [0, 1, 2] 
  }
  return
}

func.func @main() {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1x1xi32> to tensor<?x1x1xi32>
  call @kernel(%cast) : (tensor<?x1x1xi32>) -> ()
  return
}
