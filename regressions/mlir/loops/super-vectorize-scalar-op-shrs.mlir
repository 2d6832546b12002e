// invalid-ir  affine-super-vectorize on index.shrs
// 'index.shrs' op operand #0 must be index, but got 'vector<2xindex>'
//
// An op that takes only scalars is given vector operands. A pass must leave
// valid IR.
//
// passes: --affine-super-vectorize=virtual-vector-size=2
// target: rewrite
// signature: invalid-ir affine-super-vectorize on index.shrs

// XFAIL: *
// RUN: mlir-opt %s --affine-super-vectorize=virtual-vector-size=2

memref.global "private" constant @input : memref<1x2x2xindex> = dense<[[[1, 2], [3, 4]]]>

func.func @kernel(%arg0: memref<1x2x2xindex>, %arg1: index) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  affine.for %arg2 = 0 to 2 {
    %0 = index.shrs %arg1, %c1
    affine.store %0, %arg0[%c0, %c0 + 1, %arg2] : memref<1x2x2xindex>
  }
  return
}

func.func @main() -> memref<1x2x2xindex> {
  %alloc = memref.alloc() : memref<1x2x2xindex>
  %0 = memref.get_global @input : memref<1x2x2xindex>
  memref.copy %0, %alloc : memref<1x2x2xindex> to memref<1x2x2xindex>
  %c1 = arith.constant 1 : index
  call @kernel(%alloc, %c1) : (memref<1x2x2xindex>, index) -> ()
  return %alloc : memref<1x2x2xindex>
}
