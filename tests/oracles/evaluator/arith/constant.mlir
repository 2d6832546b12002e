// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @integers
// CHECK-NEXT: i1: 1
// CHECK-NEXT: i8: -1
// CHECK-NEXT: i64: -9223372036854775808
// CHECK-NEXT: index: -7
func.func @integers() -> (i1, i8, i64, index) {
  %a = arith.constant true
  %b = arith.constant 255 : i8
  %c = arith.constant -9223372036854775808 : i64
  %d = arith.constant -7 : index
  return %a, %b, %c, %d : i1, i8, i64, index
}

// 0.1 is 1638 / 2^14 in f16 and 205 / 2^11 in bf16; both print as an f32.
// CHECK-LABEL: @floats
// CHECK-NEXT: f16: 0.099975586
// CHECK-NEXT: bf16: 0.100097656
// CHECK-NEXT: f32: 0.1
// CHECK-NEXT: f64: 0.1
func.func @floats() -> (f16, bf16, f32, f64) {
  %a = arith.constant 0.1 : f16
  %b = arith.constant 0.1 : bf16
  %c = arith.constant 0.1 : f32
  %d = arith.constant 0.1 : f64
  return %a, %b, %c, %d : f16, bf16, f32, f64
}

// CHECK-LABEL: @special_floats
// CHECK-NEXT: tensor<5xf32>: nan inf -inf -0 1e-45
func.func @special_floats() -> tensor<5xf32> {
  %a = arith.constant dense<[0x7FC00000, 0x7F800000, 0xFF800000, -0.0, 0x00000001]> : tensor<5xf32>
  return %a : tensor<5xf32>
}

// CHECK-LABEL: @shapes
// CHECK-NEXT: tensor<i32>: 7
// CHECK-NEXT: tensor<2x2xi16>: 3 3 3 3
// CHECK-NEXT: tensor<2x0xf32>:
func.func @shapes() -> (tensor<i32>, tensor<2x2xi16>, tensor<2x0xf32>) {
  %a = arith.constant dense<7> : tensor<i32>
  %b = arith.constant dense<3> : tensor<2x2xi16>
  %c = arith.constant dense<> : tensor<2x0xf32>
  return %a, %b, %c : tensor<i32>, tensor<2x2xi16>, tensor<2x0xf32>
}

// CHECK-LABEL: @sparse_attribute
// CHECK-NEXT: tensor<2x2xi32>: 0 7 8 0
func.func @sparse_attribute() -> tensor<2x2xi32> {
  %r = arith.constant sparse<[[0, 1], [1, 0]], [7, 8]> : tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
