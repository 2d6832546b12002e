// invalid-ir  fold-memref-alias-ops / StoreOpOfSubViewOpFolder on vector.transfer_write
// 'vector.mask' op expects only one operation to mask
//
// The indices into the source of the subview are computed inside the
// vector.mask, which may hold only one op. A pass must leave valid IR.
//
// passes: --fold-memref-alias-ops
// target: rewrite
// signature: invalid-ir StoreOpOfSubViewOpFolder on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --fold-memref-alias-ops

func.func @kernel(%arg0: index, %arg1: vector<2x2xi8>) {
  %alloc = memref.alloc() : memref<3x2xi8>
  %subview = memref.subview %alloc[1, 0] [2, 2] [1, 1] : memref<3x2xi8> to memref<2x2xi8, strided<[2, 1], offset: 2>>
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<[[true, false], [true, false]]> : vector<2x2xi1>
  vector.mask %cst { vector.transfer_write %arg1, %subview[%arg0, %c0] {in_bounds = [true, true]} : vector<2x2xi8>, memref<2x2xi8, strided<[2, 1], offset: 2>> } : vector<2x2xi1>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  call @kernel(%c0, %cst) : (index, vector<2x2xi8>) -> ()
  return
}
