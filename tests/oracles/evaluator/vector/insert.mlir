// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @row_and_element
// CHECK-NEXT: vector<2x3xi32>: 7 7 7 4 5 6
// CHECK-NEXT: vector<2x3xi32>: 1 2 3 4 5 9
func.func @row_and_element() -> (vector<2x3xi32>, vector<2x3xi32>) {
  %c2 = arith.constant 2 : index
  %nine = arith.constant 9 : i32
  %v = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %row = arith.constant dense<7> : vector<3xi32>
  %r0 = vector.insert %row, %v[0] : vector<3xi32> into vector<2x3xi32>
  %r1 = vector.insert %nine, %v[1, %c2] : i32 into vector<2x3xi32>
  return %r0, %r1 : vector<2x3xi32>, vector<2x3xi32>
}

// CHECK-LABEL: @poison_index
// CHECK-NEXT: vector<2xi32>: poison poison
func.func @poison_index() -> vector<2xi32> {
  %nine = arith.constant 9 : i32
  %v = arith.constant dense<1> : vector<2xi32>
  %r = vector.insert %nine, %v[-1] : i32 into vector<2xi32>
  return %r : vector<2xi32>
}

// CHECK-LABEL: @slice
// CHECK-NEXT: vector<2x3xi32>: 1 2 3 4 7 8
func.func @slice() -> vector<2x3xi32> {
  %v = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %s = arith.constant dense<[7, 8]> : vector<2xi32>
  %r = vector.insert_strided_slice %s, %v {offsets = [1, 1], strides = [1]}
      : vector<2xi32> into vector<2x3xi32>
  return %r : vector<2x3xi32>
}
