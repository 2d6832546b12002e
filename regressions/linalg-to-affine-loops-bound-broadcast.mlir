// invalid-ir  convert-linalg-to-affine-loops / LinalgRewritePattern on linalg.broadcast
// 'affine.for' op operand cannot be used as a dimension id
//
// The size of a buffer that is defined in an scf.for is no affine symbol, yet
// it becomes the bound of an affine.for. A pass must decline, or leave valid
// IR.
//
// passes: --one-shot-bufferize --convert-linalg-to-affine-loops
// target: rewrite
// signature: invalid-ir LinalgRewritePattern on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize --convert-linalg-to-affine-loops

func.func @kernel(%arg0: index, %arg1: index, %arg2: i1, %arg3: index, %arg4: tensor<?x1x1xi1>) -> index {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0:2 = scf.for %arg5 = %c0 to %arg0 step %c1 iter_args(%arg6 = %arg3, %arg7 = %arg4) -> (index, tensor<?x1x1xi1>) {
    %padded = tensor.pad %arg7 low[0, 0, %c0] high[0, %c0, 0] {
    ^bb0(%arg8: index, %arg9: index, %arg10: index):
      tensor.yield %arg2 : i1
    } : tensor<?x1x1xi1> to tensor<?x?x?xi1>
    %1 = tensor.empty(%c1, %c1, %c1) : tensor<1x?x?x?xi1>
    %broadcasted = linalg.broadcast ins(%padded : tensor<?x?x?xi1>) outs(%1 : tensor<1x?x?x?xi1>) dimensions = [0] 
    %extracted = tensor.extract %broadcasted[%c0, %arg5, %c0, %c0] : tensor<1x?x?x?xi1>
    %inserted = tensor.insert %extracted into %arg7[%arg5, %c0, %c0] : tensor<?x1x1xi1>
    scf.yield %arg1, %inserted : index, tensor<?x1x1xi1>
  }
  return %0#0 : index
}

func.func @main() -> index {
  %c1 = arith.constant 1 : index
  %c1_0 = arith.constant 1 : index
  %true = arith.constant true
  %c1_1 = arith.constant 1 : index
  %cst = arith.constant dense<true> : tensor<1x1x1xi1>
  %cast = tensor.cast %cst : tensor<1x1x1xi1> to tensor<?x1x1xi1>
  %0 = call @kernel(%c1, %c1_0, %true, %c1_1, %cast) : (index, index, i1, index, tensor<?x1x1xi1>) -> index
  return %0 : index
}
