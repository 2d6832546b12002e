// invalid-ir  convert-vector-to-scf / TransferOp1dConversion on vector.transfer_read
// 'vector.mask' op expects a MaskableOpInterface within the mask region
//
// A read is rewritten inside its vector.mask. The region of a vector.mask may
// hold only the one maskable op, and a pattern must leave valid IR.
//
// passes: --convert-vector-to-scf
// target: rewrite
// signature: invalid-ir TransferOp1dConversion on vector.transfer_read

// XFAIL: *
// RUN: mlir-opt %s --convert-vector-to-scf

func.func @kernel(%arg0: tensor<1xi32>) -> tensor<1xi32> {
  %alloc = memref.alloc() : memref<1xi32>
  %subview = memref.subview %alloc[0] [1] [2] : memref<1xi32> to memref<1xi32, strided<[2]>>
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<false> : vector<1xi1>
  %c1_i32 = arith.constant 1 : i32
  %0 = vector.mask %cst { vector.transfer_read %subview[%c0], %c1_i32 {in_bounds = [true]} : memref<1xi32, strided<[2]>>, vector<1xi32> } : vector<1xi1> -> vector<1xi32>
  %1 = vector.transfer_write %0, %arg0[%c0] {in_bounds = [true]} : vector<1xi32>, tensor<1xi32>
  return %1 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst) : (tensor<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
