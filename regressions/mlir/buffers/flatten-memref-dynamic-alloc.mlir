// invalid-ir  flatten-memref / MemRefRewritePattern on memref.alloc
// 'memref.alloc' op incorrect number of dynamic sizes, has 0, expected 1
//
// The flat buffer of an alloc with a dynamic size gets a dynamic type, and no
// size operand. A pass must leave valid IR.
//
// passes: --flatten-memref
// target: rewrite
// signature: invalid-ir MemRefRewritePattern on memref.alloc

// XFAIL: *
// RUN: mlir-opt %s --flatten-memref

func.func @kernel(%arg0: tensor<1x1x1xi16>) {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc(%c1) : memref<1x1x?xi16>
  bufferization.materialize_in_destination %arg0 in writable %alloc : (tensor<1x1x1xi16>, memref<1x1x?xi16>) -> ()
  return
}

func.func @main() {
  %cst = arith.constant dense<1> : tensor<1x1x1xi16>
  call @kernel(%cst) : (tensor<1x1x1xi16>) -> ()
  return
}
