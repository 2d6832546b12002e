// invalid-ir  affine-super-vectorize on index.cmp
// 'index.cmp' op operand #0 must be index, but got 'vector<2xindex>'
//
// An index.cmp in the loop is given vectors, though it takes only scalars. A
// pass must leave valid IR.
//
// passes: --affine-super-vectorize=virtual-vector-size=2
// target: rewrite
// signature: invalid-ir affine-super-vectorize on index.cmp
// symptom: invalid-ir affine-super-vectorize on index.maxu
// symptom: invalid-ir affine-super-vectorize on index.shl
// symptom: invalid-ir affine-super-vectorize on index.divu
// symptom: invalid-ir affine-super-vectorize on index.minu
// symptom: invalid-ir affine-super-vectorize on index.shrs
// symptom: invalid-ir affine-super-vectorize on affine.linearize_index
// symptom: invalid-ir affine-super-vectorize on index.or
// symptom: invalid-ir affine-super-vectorize on affine.max
// symptom: invalid-ir affine-super-vectorize on index.maxs

// XFAIL: *
// RUN: mlir-opt %s --affine-super-vectorize=virtual-vector-size=2

func.func @kernel(%arg0: index) {
  %alloc = memref.alloc() : memref<2x2xindex>
  %c0 = arith.constant 0 : index
  affine.for %arg1 = 0 to 2 {
    %0 = index.cmp eq(%arg0, %c0)
    %1 = arith.index_cast %0 : i1 to index
    affine.store %1, %alloc[%c0, %arg1] : memref<2x2xindex>
  }
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  call @kernel(%c1) : (index) -> ()
  return
}
