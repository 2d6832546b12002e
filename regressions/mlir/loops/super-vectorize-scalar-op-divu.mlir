// invalid-ir  affine-super-vectorize on index.divu
// 'index.divu' op operand #0 must be index, but got 'vector<2xindex>'
//
// An index.divu, which takes only scalars, is given vectors. A pass must leave
// valid IR.
//
// passes: --affine-super-vectorize=virtual-vector-size=2
// target: rewrite
// signature: invalid-ir affine-super-vectorize on index.divu

// XFAIL: *
// RUN: mlir-opt %s --affine-super-vectorize=virtual-vector-size=2

func.func @kernel(%arg0: index, %arg1: index) {
  %alloc = memref.alloc() : memref<2xindex>
  affine.for %arg2 = 0 to 2 {
    %0 = index.divu %arg1, %arg0
    affine.store %0, %alloc[%arg2] : memref<2xindex>
  }
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c1_0 = arith.constant 1 : index
  call @kernel(%c1, %c1_0) : (index, index) -> ()
  return
}
