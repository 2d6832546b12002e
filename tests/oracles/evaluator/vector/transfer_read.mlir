// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @padded
// CHECK-NEXT: vector<2x2xi32>: 6 9 9 9
func.func @padded() -> vector<2x2xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant 9 : i32
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %r = vector.transfer_read %t[%c1, %c2], %pad : tensor<2x3xi32>, vector<2x2xi32>
  return %r : vector<2x2xi32>
}

// The mask is in the order of the source.
// CHECK-LABEL: @transposed_and_masked
// CHECK-NEXT: vector<3x2xi32>: 1 4 2 9 9 9
func.func @transposed_and_masked() -> vector<3x2xi32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 9 : i32
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %m = arith.constant dense<[[true, true, false], [true, false, false]]> : vector<2x3xi1>
  %r = vector.transfer_read %t[%c0, %c0], %pad, %m
      {permutation_map = affine_map<(i, j) -> (j, i)>}
      : tensor<2x3xi32>, vector<3x2xi32>
  return %r : vector<3x2xi32>
}

// CHECK-LABEL: @broadcast
// CHECK-NEXT: vector<2x2xi32>: 2 2 5 5
func.func @broadcast() -> vector<2x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant 9 : i32
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %r = vector.transfer_read %t[%c0, %c1], %pad
      {permutation_map = affine_map<(i, j) -> (i, 0)>, in_bounds = [true, true]}
      : tensor<2x3xi32>, vector<2x2xi32>
  return %r : vector<2x2xi32>
}

// CHECK-LABEL: @rank_0
// CHECK-NEXT: vector<i32>: 7
func.func @rank_0() -> vector<i32> {
  %pad = arith.constant 9 : i32
  %t = arith.constant dense<7> : tensor<i32>
  %r = vector.transfer_read %t[], %pad : tensor<i32>, vector<i32>
  return %r : vector<i32>
}

// CHECK-LABEL: @not_in_bounds: undefined: {{.+}}
func.func @not_in_bounds() -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant 9 : i32
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %r = vector.transfer_read %t[%c0, %c2], %pad {in_bounds = [true]}
      : tensor<2x3xi32>, vector<2xi32>
  return %r : vector<2xi32>
}

// CHECK-LABEL: @row_out_of_bounds: undefined: {{.+}}
func.func @row_out_of_bounds() -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant 9 : i32
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %r = vector.transfer_read %t[%c2, %c0], %pad : tensor<2x3xi32>, vector<2xi32>
  return %r : vector<2xi32>
}

// CHECK-LABEL: @negative_start: undefined: {{.+}}
func.func @negative_start() -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 9 : i32
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %i = arith.constant -1 : index
  %r = vector.transfer_read %t[%c0, %i], %pad : tensor<2x3xi32>, vector<2xi32>
  return %r : vector<2xi32>
}
