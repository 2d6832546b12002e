// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @static
// CHECK-NEXT: tensor<2xf32>: -0 -0
func.func @static() -> tensor<2xf32> {
  %v = arith.constant -0.0 : f32
  %r = tensor.splat %v : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @rank_0
// CHECK-NEXT: tensor<i32>: 9
func.func @rank_0() -> tensor<i32> {
  %v = arith.constant 9 : i32
  %r = tensor.splat %v : tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: @dynamic
// CHECK-NEXT: tensor<?x2x?xi32> of sizes [1, 2, 2]: 9 9 9 9
func.func @dynamic() -> tensor<?x2x?xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant 9 : i32
  %r = tensor.splat %v[%c1, %c2] : tensor<?x2x?xi32>
  return %r : tensor<?x2x?xi32>
}

// CHECK-LABEL: @negative_size: undefined: {{.+}}
func.func @negative_size() -> tensor<?xi32> {
  %cm1 = arith.constant -1 : index
  %v = arith.constant 9 : i32
  %r = tensor.splat %v[%cm1] : tensor<?xi32>
  return %r : tensor<?xi32>
}
