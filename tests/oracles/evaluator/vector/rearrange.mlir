// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @transpose_and_shape_cast
// CHECK-NEXT: vector<6xi32>: 1 4 2 5 3 6
func.func @transpose_and_shape_cast() -> vector<6xi32> {
  %v = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %w = vector.transpose %v, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  %r = vector.shape_cast %w : vector<3x2xi32> to vector<6xi32>
  return %r : vector<6xi32>
}

// CHECK-LABEL: @shuffle
// CHECK-NEXT: vector<3xi32>: 3 poison 2
func.func @shuffle() -> vector<3xi32> {
  %a = arith.constant dense<[1, 2]> : vector<2xi32>
  %b = arith.constant dense<[3]> : vector<1xi32>
  %r = vector.shuffle %a, %b [2, -1, 1] : vector<2xi32>, vector<1xi32>
  return %r : vector<3xi32>
}

// CHECK-LABEL: @interleave
// CHECK-NEXT: vector<4xi32>: 1 3 2 4
func.func @interleave() -> vector<4xi32> {
  %a = arith.constant dense<[1, 2]> : vector<2xi32>
  %b = arith.constant dense<[3, 4]> : vector<2xi32>
  %r = vector.interleave %a, %b : vector<2xi32> -> vector<4xi32>
  return %r : vector<4xi32>
}

// CHECK-LABEL: @deinterleave
// CHECK-NEXT: vector<2xi32>: 1 3
// CHECK-NEXT: vector<2xi32>: 2 4
func.func @deinterleave() -> (vector<2xi32>, vector<2xi32>) {
  %a = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %r0, %r1 = vector.deinterleave %a : vector<4xi32> -> vector<2xi32>
  return %r0, %r1 : vector<2xi32>, vector<2xi32>
}
