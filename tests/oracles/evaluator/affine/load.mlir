// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @scalars
// CHECK-NEXT: memref<2x3xi32>: 6 2 3 4 5 6
func.func @scalars() -> memref<2x3xi32> {
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = memref.alloc() : memref<2x3xi32>
  bufferization.materialize_in_destination %t in writable %b
      : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
  %x = affine.load %b[%c1, %c1 * 2] : memref<2x3xi32>
  affine.store %x, %b[0, %c1 - 1] : memref<2x3xi32>
  return %b : memref<2x3xi32>
}

// CHECK-LABEL: @vectors
// CHECK-NEXT: memref<2x3xi32>: 5 6 3 4 5 6
func.func @vectors() -> memref<2x3xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = memref.alloc() : memref<2x3xi32>
  bufferization.materialize_in_destination %t in writable %b
      : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
  %v = affine.vector_load %b[1, 1] : memref<2x3xi32>, vector<2xi32>
  affine.vector_store %v, %b[0, 0] : memref<2x3xi32>, vector<2xi32>
  return %b : memref<2x3xi32>
}
