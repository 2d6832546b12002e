// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @row_and_element
// CHECK-NEXT: vector<3xi32>: 4 5 6
// CHECK-NEXT: i32: 6
func.func @row_and_element() -> (vector<3xi32>, i32) {
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %r0 = vector.extract %v[1] : vector<3xi32> from vector<2x3xi32>
  %r1 = vector.extract %v[1, %c2] : i32 from vector<2x3xi32>
  return %r0, %r1 : vector<3xi32>, i32
}

// CHECK-LABEL: @out_of_bounds
// CHECK-NEXT: i32: poison
func.func @out_of_bounds() -> i32 {
  %c3 = arith.constant 3 : index
  %v = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %r = vector.extract %v[0, %c3] : i32 from vector<2x3xi32>
  return %r : i32
}

// CHECK-LABEL: @slice
// CHECK-NEXT: vector<2x2xi32>: 2 3 5 6
func.func @slice() -> vector<2x2xi32> {
  %v = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %r = vector.extract_strided_slice %v
      {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]}
      : vector<2x3xi32> to vector<2x2xi32>
  return %r : vector<2x2xi32>
}

// CHECK-LABEL: @elements
// CHECK-NEXT: vector<2xi32>: 6 2
func.func @elements() -> vector<2xi32> {
  %v = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %e:6 = vector.to_elements %v : vector<2x3xi32>
  %r = vector.from_elements %e#5, %e#1 : vector<2xi32>
  return %r : vector<2xi32>
}
