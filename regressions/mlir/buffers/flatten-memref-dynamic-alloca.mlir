// invalid-ir  flatten-memref / MemRefRewritePattern on memref.alloca
// 'memref.alloca' op incorrect number of dynamic sizes, has 0, expected 1
//
// The flat buffer of an alloca with a dynamic size gets a dynamic type, and no
// size operand. A pass must leave valid IR.
//
// passes: --flatten-memref
// target: rewrite
// signature: invalid-ir MemRefRewritePattern on memref.alloca

// XFAIL: *
// RUN: mlir-opt %s --flatten-memref

func.func @kernel(%arg0: tensor<1x1xi32>) {
  %c1 = arith.constant 1 : index
  %alloca = memref.alloca(%c1) : memref<1x?xi32>
  bufferization.materialize_in_destination %arg0 in writable %alloca : (tensor<1x1xi32>, memref<1x?xi32>) -> ()
  return
}

func.func @main() {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  call @kernel(%cst) : (tensor<1x1xi32>) -> ()
  return
}
