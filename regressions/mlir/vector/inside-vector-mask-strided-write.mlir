// invalid-ir  convert-vector-to-scf / TransferOp1dConversion on vector.transfer_write
// 'vector.mask' op expects a MaskableOpInterface within the mask region
//
// A write is rewritten inside its vector.mask. The region of a vector.mask may
// hold only the one maskable op, and a pattern must leave valid IR.
//
// passes: --convert-vector-to-scf
// target: rewrite
// signature: invalid-ir TransferOp1dConversion on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --convert-vector-to-scf

func.func @kernel(%arg0: index, %arg1: vector<1xi1>, %arg2: vector<1xi32>) {
  %alloc = memref.alloc() : memref<1xi32>
  %subview = memref.subview %alloc[0] [1] [2] : memref<1xi32> to memref<1xi32, strided<[2]>>
  vector.mask %arg1 { vector.transfer_write %arg2, %subview[%arg0] {in_bounds = [true]} : vector<1xi32>, memref<1xi32, strided<[2]>> } : vector<1xi1>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<true> : vector<1xi1>
  %cst_0 = arith.constant dense<1> : vector<1xi32>
  call @kernel(%c0, %cst, %cst_0) : (index, vector<1xi1>, vector<1xi32>) -> ()
  return
}
