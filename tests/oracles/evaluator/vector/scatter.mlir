// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @memref
// CHECK-NEXT: memref<2x3xi32>: 1 2 3 8 5 7
func.func @memref() -> memref<2x3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = memref.alloc() : memref<2x3xi32>
  bufferization.materialize_in_destination %t in writable %b
      : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
  %i = arith.constant dense<[2, 0, 0]> : vector<3xi32>
  %m = vector.constant_mask [2] : vector<3xi1>
  %v = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  vector.scatter %b[%c1, %c0] [%i], %m, %v
      : memref<2x3xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32>
  return %b : memref<2x3xi32>
}

// CHECK-LABEL: @tensor
// CHECK-NEXT: tensor<2x3xi32>: 1 2 3 4 5 2
func.func @tensor() -> tensor<2x3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %i = arith.constant dense<2> : vector<1xi32>
  %m = arith.constant dense<true> : vector<1xi1>
  %r = vector.scatter %t[%c1, %c0] [%i], %m, %i
      : tensor<2x3xi32>, vector<1xi32>, vector<1xi1>, vector<1xi32>
      -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: @same_index: undefined: {{.+}}
func.func @same_index() -> memref<2x3xi32> {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = memref.alloc() : memref<2x3xi32>
  bufferization.materialize_in_destination %t in writable %b
      : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
  %i = arith.constant dense<1> : vector<2xi32>
  %m = arith.constant dense<true> : vector<2xi1>
  vector.scatter %b[%c0, %c0] [%i], %m, %i
      : memref<2x3xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32>
  return %b : memref<2x3xi32>
}
