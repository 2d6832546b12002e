// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @from_f32
// CHECK-NEXT: tensor<3xi32>: 1065353216 -2147483648 2139095040
func.func @from_f32() -> tensor<3xi32> {
  %a = arith.constant dense<[1.0, -0.0, 0x7F800000]> : tensor<3xf32>
  %r = arith.bitcast %a : tensor<3xf32> to tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @to_f16
// CHECK-NEXT: tensor<3xf16>: 1 -0 inf
func.func @to_f16() -> tensor<3xf16> {
  %a = arith.constant dense<[15360, -32768, 31744]> : tensor<3xi16>
  %r = arith.bitcast %a : tensor<3xi16> to tensor<3xf16>
  return %r : tensor<3xf16>
}

// CHECK-LABEL: @to_quiet_nan
// CHECK-NEXT: f16: nan
func.func @to_quiet_nan() -> f16 {
  %a = arith.constant 32256 : i16
  %r = arith.bitcast %a : i16 to f16
  return %r : f16
}

// CHECK-LABEL: @f16_to_bf16
// CHECK-NEXT: tensor<2xbf16>: 0.0078125 2
func.func @f16_to_bf16() -> tensor<2xbf16> {
  %a = arith.constant dense<[1.0, 2.0]> : tensor<2xf16>
  %r = arith.bitcast %a : tensor<2xf16> to tensor<2xbf16>
  return %r : tensor<2xbf16>
}

// CHECK-LABEL: @to_f64
// CHECK-NEXT: tensor<2xf64>: 5e-324 -0
func.func @to_f64() -> tensor<2xf64> {
  %a = arith.constant dense<[1, -9223372036854775808]> : tensor<2xi64>
  %r = arith.bitcast %a : tensor<2xi64> to tensor<2xf64>
  return %r : tensor<2xf64>
}

// IEEE 754 does not specify the sign and payload of a computed NaN.
// CHECK-LABEL: @computed_nan
// CHECK-NEXT: i32: unknown
func.func @computed_nan() -> i32 {
  %z = arith.constant 0.0 : f32
  %nan = arith.divf %z, %z : f32
  %r = arith.bitcast %nan : f32 to i32
  return %r : i32
}
