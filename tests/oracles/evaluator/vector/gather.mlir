// RUN: misfold eval %s | FileCheck %s --match-full-lines

// An index may run on into the next row. On a tensor, rows have the length
// given by the tensor's own shape.
// CHECK-LABEL: @tensor
// CHECK-NEXT: vector<3xi32>: 4 2 0
func.func @tensor() -> vector<3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %s = tensor.extract_slice %t[0, 0] [2, 2] [1, 1]
      : tensor<2x3xi32> to tensor<2x2xi32>
  %i = arith.constant dense<[1, 0, 99]> : vector<3xi32>
  %m = vector.constant_mask [2] : vector<3xi1>
  %p = arith.constant dense<0> : vector<3xi32>
  %r = vector.gather %s[%c0, %c1] [%i], %m, %p
      : tensor<2x2xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32>
      into vector<3xi32>
  return %r : vector<3xi32>
}

// On a memref, an index also counts the elements of the buffer that the view
// skips.
// CHECK-LABEL: @memref
// CHECK-NEXT: vector<1xi32>: 3
func.func @memref() -> vector<1xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = memref.alloc() : memref<2x3xi32>
  bufferization.materialize_in_destination %t in writable %b
      : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
  %s = memref.subview %b[0, 0] [2, 2] [1, 1]
      : memref<2x3xi32> to memref<2x2xi32, strided<[3, 1]>>
  %i = arith.constant dense<1> : vector<1xi32>
  %m = arith.constant dense<true> : vector<1xi1>
  %r = vector.gather %s[%c0, %c1] [%i], %m, %i
      : memref<2x2xi32, strided<[3, 1]>>, vector<1xi32>, vector<1xi1>,
      vector<1xi32> into vector<1xi32>
  return %r : vector<1xi32>
}

// An index is scaled by the stride of the innermost dimension.
// CHECK-LABEL: @strided
// CHECK-NEXT: vector<1xi32>: 3
func.func @strided() -> vector<1xi32> {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %b = bufferization.to_buffer %t : tensor<3xi32> to memref<3xi32>
  %s = memref.subview %b[0] [2] [2]
      : memref<3xi32> to memref<2xi32, strided<[2]>>
  %i = arith.constant dense<1> : vector<1xi32>
  %m = arith.constant dense<true> : vector<1xi1>
  %r = vector.gather %s[%c0] [%i], %m, %i
      : memref<2xi32, strided<[2]>>, vector<1xi32>, vector<1xi1>, vector<1xi32>
      into vector<1xi32>
  return %r : vector<1xi32>
}

// CHECK-LABEL: @out_of_bounds: undefined: {{.+}}
func.func @out_of_bounds() -> vector<1xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %i = arith.constant dense<3> : vector<1xi32>
  %m = arith.constant dense<true> : vector<1xi1>
  %r = vector.gather %t[%c1, %c0] [%i], %m, %i
      : tensor<2x3xi32>, vector<1xi32>, vector<1xi1>, vector<1xi32>
      into vector<1xi32>
  return %r : vector<1xi32>
}
