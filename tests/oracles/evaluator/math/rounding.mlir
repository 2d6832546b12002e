// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @ceil
// CHECK-NEXT: tensor<6xf32>: 1 2 3 -0 -2 -0
func.func @ceil() -> tensor<6xf32> {
  %a = arith.constant dense<[0.5, 1.5, 2.5, -0.5, -2.5, -0.0]> : tensor<6xf32>
  %r = math.ceil %a : tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: @ceil_edges
// CHECK-NEXT: tensor<4xf64>: 1 4503599627370497 -inf nan
func.func @ceil_edges() -> tensor<4xf64> {
  %a = arith.constant dense<[0.49999999999999994, 4503599627370497.0, 0xFFF0000000000000, 0x7FF8000000000000]> : tensor<4xf64>
  %r = math.ceil %a : tensor<4xf64>
  return %r : tensor<4xf64>
}

// CHECK-LABEL: @floor
// CHECK-NEXT: tensor<6xf32>: 0 1 2 -1 -3 -0
func.func @floor() -> tensor<6xf32> {
  %a = arith.constant dense<[0.5, 1.5, 2.5, -0.5, -2.5, -0.0]> : tensor<6xf32>
  %r = math.floor %a : tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: @floor_edges
// CHECK-NEXT: tensor<4xf64>: 0 4503599627370497 -inf nan
func.func @floor_edges() -> tensor<4xf64> {
  %a = arith.constant dense<[0.49999999999999994, 4503599627370497.0, 0xFFF0000000000000, 0x7FF8000000000000]> : tensor<4xf64>
  %r = math.floor %a : tensor<4xf64>
  return %r : tensor<4xf64>
}

// CHECK-LABEL: @trunc
// CHECK-NEXT: tensor<6xf32>: 0 1 2 -0 -2 -0
func.func @trunc() -> tensor<6xf32> {
  %a = arith.constant dense<[0.5, 1.5, 2.5, -0.5, -2.5, -0.0]> : tensor<6xf32>
  %r = math.trunc %a : tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: @trunc_edges
// CHECK-NEXT: tensor<4xf64>: 0 4503599627370497 -inf nan
func.func @trunc_edges() -> tensor<4xf64> {
  %a = arith.constant dense<[0.49999999999999994, 4503599627370497.0, 0xFFF0000000000000, 0x7FF8000000000000]> : tensor<4xf64>
  %r = math.trunc %a : tensor<4xf64>
  return %r : tensor<4xf64>
}

// CHECK-LABEL: @round
// CHECK-NEXT: tensor<6xf32>: 1 2 3 -1 -3 -0
func.func @round() -> tensor<6xf32> {
  %a = arith.constant dense<[0.5, 1.5, 2.5, -0.5, -2.5, -0.0]> : tensor<6xf32>
  %r = math.round %a : tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: @round_edges
// CHECK-NEXT: tensor<4xf64>: 0 4503599627370497 -inf nan
func.func @round_edges() -> tensor<4xf64> {
  %a = arith.constant dense<[0.49999999999999994, 4503599627370497.0, 0xFFF0000000000000, 0x7FF8000000000000]> : tensor<4xf64>
  %r = math.round %a : tensor<4xf64>
  return %r : tensor<4xf64>
}

// CHECK-LABEL: @roundeven
// CHECK-NEXT: tensor<6xf32>: 0 2 2 -0 -2 -0
func.func @roundeven() -> tensor<6xf32> {
  %a = arith.constant dense<[0.5, 1.5, 2.5, -0.5, -2.5, -0.0]> : tensor<6xf32>
  %r = math.roundeven %a : tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: @roundeven_edges
// CHECK-NEXT: tensor<4xf64>: 0 4503599627370497 -inf nan
func.func @roundeven_edges() -> tensor<4xf64> {
  %a = arith.constant dense<[0.49999999999999994, 4503599627370497.0, 0xFFF0000000000000, 0x7FF8000000000000]> : tensor<4xf64>
  %r = math.roundeven %a : tensor<4xf64>
  return %r : tensor<4xf64>
}
