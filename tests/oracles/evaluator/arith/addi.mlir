// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @wraps
// CHECK-NEXT: tensor<4xi8>: 3 -128 127 0
func.func @wraps() -> tensor<4xi8> {
  %a = arith.constant dense<[1, 127, -128, -1]> : tensor<4xi8>
  %b = arith.constant dense<[2, 1, -1, 1]> : tensor<4xi8>
  %r = arith.addi %a, %b : tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @i1
// CHECK-NEXT: tensor<4xi1>: 0 1 1 0
func.func @i1() -> tensor<4xi1> {
  %a = arith.constant dense<[false, false, true, true]> : tensor<4xi1>
  %b = arith.constant dense<[false, true, false, true]> : tensor<4xi1>
  %r = arith.addi %a, %b : tensor<4xi1>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @i64
// CHECK-NEXT: i64: -9223372036854775808
func.func @i64() -> i64 {
  %a = arith.constant 9223372036854775807 : i64
  %b = arith.constant 1 : i64
  %r = arith.addi %a, %b : i64
  return %r : i64
}

// CHECK-LABEL: @nsw
// CHECK-NEXT: tensor<4xi8>: 127 poison poison 0
func.func @nsw() -> tensor<4xi8> {
  %a = arith.constant dense<[126, 127, -128, -1]> : tensor<4xi8>
  %b = arith.constant dense<[1, 1, -1, 1]> : tensor<4xi8>
  %r = arith.addi %a, %b overflow<nsw> : tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @nuw
// CHECK-NEXT: tensor<4xi8>: -128 -1 poison poison
func.func @nuw() -> tensor<4xi8> {
  %a = arith.constant dense<[127, -2, -1, -128]> : tensor<4xi8>
  %b = arith.constant dense<[1, 1, 1, -128]> : tensor<4xi8>
  %r = arith.addi %a, %b overflow<nuw> : tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @nsw_i64
// CHECK-NEXT: tensor<2xi64>: poison 9223372036854775806
func.func @nsw_i64() -> tensor<2xi64> {
  %a = arith.constant dense<[9223372036854775807, 9223372036854775807]> : tensor<2xi64>
  %b = arith.constant dense<[1, -1]> : tensor<2xi64>
  %r = arith.addi %a, %b overflow<nsw> : tensor<2xi64>
  return %r : tensor<2xi64>
}

// CHECK-LABEL: @nuw_i64
// CHECK-NEXT: tensor<2xi64>: -9223372036854775808 poison
func.func @nuw_i64() -> tensor<2xi64> {
  %a = arith.constant dense<[9223372036854775807, -1]> : tensor<2xi64>
  %b = arith.constant dense<[1, 1]> : tensor<2xi64>
  %r = arith.addi %a, %b overflow<nuw> : tensor<2xi64>
  return %r : tensor<2xi64>
}

// As a signed i1, true is -1, so true + true = -2 overflows.
// CHECK-LABEL: @nsw_i1
// CHECK-NEXT: tensor<2xi1>: 1 poison
func.func @nsw_i1() -> tensor<2xi1> {
  %a = arith.constant dense<[true, true]> : tensor<2xi1>
  %b = arith.constant dense<[false, true]> : tensor<2xi1>
  %r = arith.addi %a, %b overflow<nsw> : tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @poison
// CHECK-NEXT: i32: poison
func.func @poison() -> i32 {
  %a = arith.constant 0 : i32
  %p = ub.poison : i32
  %r = arith.addi %a, %p : i32
  return %r : i32
}

// CHECK-LABEL: @rank_0_and_empty
// CHECK-NEXT: tensor<i32>: 8
// CHECK-NEXT: tensor<?xi32> of sizes [0]:
func.func @rank_0_and_empty() -> (tensor<i32>, tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %a = arith.constant dense<4> : tensor<i32>
  %e = tensor.empty(%c0) : tensor<?xi32>
  %r = arith.addi %a, %a : tensor<i32>
  %s = arith.addi %e, %e : tensor<?xi32>
  return %r, %s : tensor<i32>, tensor<?xi32>
}

// CHECK-LABEL: @sizes_differ: undefined: {{.+}}
func.func @sizes_differ() -> tensor<?xi32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %a = tensor.empty(%c2) : tensor<?xi32>
  %b = tensor.empty(%c3) : tensor<?xi32>
  %r = arith.addi %a, %b : tensor<?xi32>
  return %r : tensor<?xi32>
}
