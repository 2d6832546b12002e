// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @reshape
// CHECK-NEXT: i32: 4
func.func @reshape() -> i32 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = memref.alloc() : memref<2x3xi32>
  bufferization.materialize_in_destination %t in writable %b
      : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
  %s = memref.alloca() : memref<1xi32>
  %six = arith.constant 6 : i32
  memref.store %six, %s[%c0] : memref<1xi32>
  %v = memref.reshape %b(%s) : (memref<2x3xi32>, memref<1xi32>) -> memref<6xi32>
  %r = memref.load %v[%c3] : memref<6xi32>
  return %r : i32
}

// CHECK-LABEL: @transpose
// CHECK-NEXT: memref<3x2xi32, strided<[1, 3]>>: 1 4 2 5 3 6
func.func @transpose() -> memref<3x2xi32, strided<[1, 3]>> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = memref.alloc() : memref<2x3xi32>
  bufferization.materialize_in_destination %t in writable %b
      : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
  %r = memref.transpose %b (i, j) -> (j, i)
      : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  return %r : memref<3x2xi32, strided<[1, 3]>>
}
