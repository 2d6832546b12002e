// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @clipped
// CHECK-NEXT: tensor<2x3xi32>: 1 2 7 4 5 6
// CHECK-NEXT: tensor<2x3xi32>: 1 2 3 4 5 6
func.func @clipped() -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %v = arith.constant dense<[7, 8]> : vector<2xi32>
  %r0 = vector.transfer_write %v, %t[%c0, %c2] : vector<2xi32>, tensor<2x3xi32>
  %r1 = tensor.cast %t : tensor<2x3xi32> to tensor<2x3xi32>
  return %r0, %r1 : tensor<2x3xi32>, tensor<2x3xi32>
}

// CHECK-LABEL: @masked_column
// CHECK-NEXT: memref<2x3xi32>: 1 2 3 4 8 6
func.func @masked_column() -> memref<2x3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = memref.alloc() : memref<2x3xi32>
  bufferization.materialize_in_destination %t in writable %b
      : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
  %v = arith.constant dense<[7, 8]> : vector<2xi32>
  %m = arith.constant dense<[false, true]> : vector<2xi1>
  vector.transfer_write %v, %b[%c0, %c1], %m
      {permutation_map = affine_map<(i, j) -> (i)>}
      : vector<2xi32>, memref<2x3xi32>
  return %b : memref<2x3xi32>
}

// CHECK-LABEL: @not_in_bounds: undefined: {{.+}}
func.func @not_in_bounds() -> tensor<2x3xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %v = arith.constant dense<[7, 8]> : vector<2xi32>
  %r = vector.transfer_write %v, %t[%c0, %c2] {in_bounds = [true]}
      : vector<2xi32>, tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
