// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @load_and_store
// CHECK-NEXT: memref<2x3xi32>: 5 6 3 4 5 6
func.func @load_and_store() -> memref<2x3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = memref.alloc() : memref<2x3xi32>
  bufferization.materialize_in_destination %t in writable %b
      : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
  %v = vector.load %b[%c1, %c1] : memref<2x3xi32>, vector<2xi32>
  vector.store %v, %b[%c0, %c0] : memref<2x3xi32>, vector<2xi32>
  return %b : memref<2x3xi32>
}

// CHECK-LABEL: @out_of_bounds: undefined: {{.+}}
func.func @out_of_bounds() -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = memref.alloc() : memref<2x3xi32>
  bufferization.materialize_in_destination %t in writable %b
      : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
  %r = vector.load %b[%c0, %c2] : memref<2x3xi32>, vector<2xi32>
  return %r : vector<2xi32>
}

// CHECK-LABEL: @masked
// CHECK-NEXT: vector<3xi32>: 0 5 6
// CHECK-NEXT: memref<2x3xi32>: 1 5 6 4 5 6
func.func @masked() -> (vector<3xi32>, memref<2x3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = memref.alloc() : memref<2x3xi32>
  bufferization.materialize_in_destination %t in writable %b
      : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
  %m = arith.constant dense<[false, true, true]> : vector<3xi1>
  %p = arith.constant dense<0> : vector<3xi32>
  %v = vector.maskedload %b[%c1, %c0], %m, %p
      : memref<2x3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.maskedstore %b[%c0, %c0], %m, %v
      : memref<2x3xi32>, vector<3xi1>, vector<3xi32>
  return %v, %b : vector<3xi32>, memref<2x3xi32>
}

// CHECK-LABEL: @expand_and_compress
// CHECK-NEXT: vector<3xi32>: 0 4 5
// CHECK-NEXT: memref<2x3xi32>: 4 5 3 4 5 6
func.func @expand_and_compress() -> (vector<3xi32>, memref<2x3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = memref.alloc() : memref<2x3xi32>
  bufferization.materialize_in_destination %t in writable %b
      : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
  %m = arith.constant dense<[false, true, true]> : vector<3xi1>
  %p = arith.constant dense<0> : vector<3xi32>
  %v = vector.expandload %b[%c1, %c0], %m, %p
      : memref<2x3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.compressstore %b[%c0, %c0], %m, %v
      : memref<2x3xi32>, vector<3xi1>, vector<3xi32>
  return %v, %b : vector<3xi32>, memref<2x3xi32>
}
