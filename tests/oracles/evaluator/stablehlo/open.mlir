// What StableHLO leaves to the implementation is unknown, and no more than that.

// REQUIRES: xla
// RUN: misfold eval %s | FileCheck %s --match-full-lines

// Position 0 gets two values, position 1 the same value twice, and 9 is dropped.
// CHECK-LABEL: @scatter_order
// CHECK-NEXT: tensor<3xi32>: unknown 7 0
// CHECK-NEXT: tensor<3xi32>: 11 14 0
func.func @scatter_order() -> (tensor<3xi32>, tensor<3xi32>) {
  %zeros = stablehlo.constant dense<0> : tensor<3xi32>
  %at = stablehlo.constant dense<[0, 0, 1, 1, 9]> : tensor<5xi32>
  %new = stablehlo.constant dense<[5, 6, 7, 7, 8]> : tensor<5xi32>
  %0 = "stablehlo.scatter"(%zeros, %at, %new) <{scatter_dimension_numbers = #stablehlo.scatter<
      inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    stablehlo.return %b : tensor<i32>
  }) : (tensor<3xi32>, tensor<5xi32>, tensor<5xi32>) -> tensor<3xi32>
  %1 = "stablehlo.scatter"(%zeros, %at, %new) <{scatter_dimension_numbers = #stablehlo.scatter<
      inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) : (tensor<3xi32>, tensor<5xi32>, tensor<5xi32>) -> tensor<3xi32>
  return %0, %1 : tensor<3xi32>, tensor<3xi32>
}

// CHECK-LABEL: @window_partly_outside
// CHECK-NEXT: tensor<5xi32>: 1 1 0 0 unknown
func.func @window_partly_outside() -> tensor<5xi32> {
  %zeros = stablehlo.constant dense<0> : tensor<5xi32>
  %at = stablehlo.constant dense<[0, 4]> : tensor<2xi32>
  %new = stablehlo.constant dense<1> : tensor<2x2xi32>
  %0 = "stablehlo.scatter"(%zeros, %at, %new) <{scatter_dimension_numbers = #stablehlo.scatter<
      update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    stablehlo.return %b : tensor<i32>
  }) : (tensor<5xi32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

// CHECK-LABEL: @reduce_order
// CHECK-NEXT: tensor<i32>: 7
// CHECK-NEXT: tensor<i32>: unknown
// CHECK-NEXT: tensor<i32>: unknown
func.func @reduce_order() -> (tensor<i32>, tensor<i32>, tensor<i32>) {
  %x = stablehlo.constant dense<[1, 2, 4]> : tensor<3xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %0 = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<3xi32>, tensor<i32>) -> tensor<i32>
  %1 = stablehlo.reduce(%x init: %one) applies stablehlo.add across dimensions = [0] : (tensor<3xi32>, tensor<i32>) -> tensor<i32>
  %2 = stablehlo.reduce(%x init: %one) applies stablehlo.maximum across dimensions = [0] : (tensor<3xi32>, tensor<i32>) -> tensor<i32>
  return %0, %1, %2 : tensor<i32>, tensor<i32>, tensor<i32>
}

// CHECK-LABEL: @sort_ties
// CHECK-NEXT: tensor<4xi32>: 3 0 2 1
// CHECK-NEXT: tensor<4xf32>: 1 5 5 9
// CHECK-NEXT: tensor<4xi32>: 3 unknown unknown 1
func.func @sort_ties() -> (tensor<4xi32>, tensor<4xf32>, tensor<4xi32>) {
  %keys = stablehlo.constant dense<[5.0, 9.0, 5.0, 1.0]> : tensor<4xf32>
  %places = stablehlo.iota dim = 0 : tensor<4xi32>
  %0:2 = "stablehlo.sort"(%keys, %places) <{is_stable = true}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>, %c: tensor<i32>, %d: tensor<i32>):
    %less = stablehlo.compare LT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (tensor<4xf32>, tensor<4xi32>) -> (tensor<4xf32>, tensor<4xi32>)
  %1:2 = "stablehlo.sort"(%keys, %places) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>, %c: tensor<i32>, %d: tensor<i32>):
    %less = stablehlo.compare LT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (tensor<4xf32>, tensor<4xi32>) -> (tensor<4xf32>, tensor<4xi32>)
  return %0#1, %1#0, %1#1 : tensor<4xi32>, tensor<4xf32>, tensor<4xi32>
}

// With a NaN, < is no order.
// CHECK-LABEL: @sort_nan
// CHECK-NEXT: tensor<5xf32>: unknown unknown unknown unknown unknown
func.func @sort_nan() -> tensor<5xf32> {
  %keys = stablehlo.constant dense<[0x7FC00000, 3.0, 0x7FC00000, 0.0, 0x7FC00000]> : tensor<5xf32>
  %0 = "stablehlo.sort"(%keys) <{is_stable = true}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %less = stablehlo.compare LT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// CHECK-LABEL: @integers
// CHECK-NEXT: tensor<3xi8>: -2 unknown unknown
// CHECK-NEXT: tensor<3xi8>: -56 1 unknown
// CHECK-NEXT: tensor<3xi8>: -2 127 unknown
func.func @integers() -> (tensor<3xi8>, tensor<3xi8>, tensor<3xi8>) {
  %a = stablehlo.constant dense<[-7, 1, -128]> : tensor<3xi8>
  %b = stablehlo.constant dense<[3, 0, -1]> : tensor<3xi8>
  %c = stablehlo.constant dense<[-2.9, 127.5, 128.0]> : tensor<3xf32>
  %0 = stablehlo.divide %a, %b : tensor<3xi8>
  %1 = stablehlo.shift_left %a, %b : tensor<3xi8>
  %2 = stablehlo.convert %c : (tensor<3xf32>) -> tensor<3xi8>
  return %0, %1, %2 : tensor<3xi8>, tensor<3xi8>, tensor<3xi8>
}
