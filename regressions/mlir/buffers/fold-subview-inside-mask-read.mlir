// invalid-ir  fold-memref-alias-ops / LoadOpOfSubViewOpFolder on vector.transfer_read
// 'vector.mask' op expects only one operation to mask
//
// The indices into the source of the subview are computed inside the
// vector.mask, which may hold only one op. A pass must leave valid IR.
//
// passes: --fold-memref-alias-ops
// target: rewrite
// signature: invalid-ir LoadOpOfSubViewOpFolder on vector.transfer_read

// XFAIL: *
// RUN: mlir-opt %s --fold-memref-alias-ops

func.func @kernel(%arg0: index, %arg1: vector<1xi1>) -> tensor<1xi32> {
  %alloc = memref.alloc() : memref<1x1x2xi32>
  %subview = memref.subview %alloc[0, 0, 1] [1, 1, 1] [1, 1, 1] : memref<1x1x2xi32> to memref<1x1x1xi32, strided<[2, 2, 1], offset: 1>>
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %0 = vector.mask %arg1 { vector.transfer_read %subview[%c0, %c0, %arg0], %c1_i32 {in_bounds = [true]} : memref<1x1x1xi32, strided<[2, 2, 1], offset: 1>>, vector<1xi32> } : vector<1xi1> -> vector<1xi32>
  %1 = tensor.empty() : tensor<1xi32>
  %2 = vector.transfer_write %0, %1[%c0] {in_bounds = [true]} : vector<1xi32>, tensor<1xi32>
  return %2 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<true> : vector<1xi1>
  %0 = call @kernel(%c0, %cst) : (index, vector<1xi1>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
