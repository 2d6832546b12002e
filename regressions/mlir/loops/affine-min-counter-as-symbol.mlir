// invalid-ir  affine-simplify-min-max / CanonicalizeSingleResultAffineMinMaxOp on affine.min
// dimensional operand cannot be used as a symbol
//
// Simplifying an affine.min turns its dimension, the counter of a loop, into a
// symbol, which a counter may not be. A pass must leave valid IR.
//
// passes: --pass-pipeline='builtin.module(func.func(affine-simplify-min-max))'
// target: rewrite
// signature: invalid-ir CanonicalizeSingleResultAffineMinMaxOp on affine.min

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(func.func(affine-simplify-min-max))'

func.func @kernel(%arg0: index) {
  %alloc = memref.alloc() : memref<1xi8>
  affine.for %arg1 = 0 to %arg0 {
    %0 = affine.min affine_map<(d0) -> ((d0 + 1) mod 2, 5)>(%arg1)
    %1 = arith.index_cast %0 : index to i8
    affine.store %1, %alloc[%arg1] : memref<1xi8>
  }
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  call @kernel(%c1) : (index) -> ()
  return
}
