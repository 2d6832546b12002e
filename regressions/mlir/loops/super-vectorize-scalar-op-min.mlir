// invalid-ir  affine-super-vectorize on affine.min
// 'affine.min' op operand #0 must be variadic of index, but got 'vector<2xindex>'
//
// An affine.min in the loop is given vectors, though it takes only scalars. A
// pass must leave valid IR.
//
// passes: --affine-super-vectorize=virtual-vector-size=2
// target: rewrite
// signature: invalid-ir affine-super-vectorize on affine.min

// XFAIL: *
// RUN: mlir-opt %s --affine-super-vectorize=virtual-vector-size=2

func.func @kernel() {
  %alloc = memref.alloc() : memref<2x2x2xi32>
  %c0 = arith.constant 0 : index
  affine.for %arg0 = 0 to 2 {
    affine.for %arg1 = 0 to 2 {
      %0 = affine.min affine_map<(d0) -> (1, -d0 + 4)>(%arg1)
      %1 = arith.index_cast %0 : index to i32
      affine.store %1, %alloc[%c0, %arg0, %arg1] : memref<2x2x2xi32>
    }
  }
  return
}

func.func @main() {
  call @kernel() : () -> ()
  return
}
