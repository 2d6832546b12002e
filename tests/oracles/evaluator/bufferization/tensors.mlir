// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @alloc_tensor
// CHECK-NEXT: tensor<?xi32> of sizes [1]: uninitialised
// CHECK-NEXT: tensor<2x3xi32>: 1 2 3 4 5 6
func.func @alloc_tensor() -> (tensor<?xi32>, tensor<2x3xi32>) {
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %r0 = bufferization.alloc_tensor(%c1) : tensor<?xi32>
  %r1 = bufferization.alloc_tensor() copy(%t) : tensor<2x3xi32>
  return %r0, %r1 : tensor<?xi32>, tensor<2x3xi32>
}

// CHECK-LABEL: @there_and_back
// CHECK-NEXT: tensor<2x3xi32>: 1 2 3 4 5 6
func.func @there_and_back() -> tensor<2x3xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = bufferization.to_buffer %t
      : tensor<2x3xi32> to memref<2x3xi32, strided<[4, 1], offset: 2>>
  %r = bufferization.to_tensor %b
      : memref<2x3xi32, strided<[4, 1], offset: 2>> to tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: @writes_to_a_tensor: undefined: {{.+}}
func.func @writes_to_a_tensor() -> tensor<2x3xi32> {
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9 : i32
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = bufferization.to_buffer %t : tensor<2x3xi32> to memref<2x3xi32>
  memref.store %nine, %b[%c0, %c0] : memref<2x3xi32>
  return %t : tensor<2x3xi32>
}

// CHECK-LABEL: @writable
// CHECK-NEXT: memref<1xi32>: unknown
func.func @writable() -> memref<1xi32> {
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9 : i32
  %r = memref.alloc() : memref<1xi32>
  memref.store %nine, %r[%c0] : memref<1xi32>
  %t = bufferization.to_tensor %r restrict writable
      : memref<1xi32> to tensor<1xi32>
  return %r : memref<1xi32>
}
