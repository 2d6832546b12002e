// RUN: misfold eval %s | FileCheck %s --match-full-lines

// Outside its domain a function gives NaN, and at a pole an infinity.

// CHECK-LABEL: @acos
// CHECK-NEXT: tensor<2xf32>: nan nan
func.func @acos() -> tensor<2xf32> {
  %a = arith.constant dense<[2.0, 0x7FC00000]> : tensor<2xf32>
  %r = math.acos %a : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @acosh
// CHECK-NEXT: tensor<2xf32>: nan inf
func.func @acosh() -> tensor<2xf32> {
  %a = arith.constant dense<[0.5, 0x7F800000]> : tensor<2xf32>
  %r = math.acosh %a : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @asin
// CHECK-NEXT: tensor<2xf32>: nan nan
func.func @asin() -> tensor<2xf32> {
  %a = arith.constant dense<[-2.0, 0x7F800000]> : tensor<2xf32>
  %r = math.asin %a : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @asinh
// CHECK-NEXT: tensor<2xf32>: inf -inf
func.func @asinh() -> tensor<2xf32> {
  %a = arith.constant dense<[0x7F800000, 0xFF800000]> : tensor<2xf32>
  %r = math.asinh %a : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @atanh
// CHECK-NEXT: tensor<3xf32>: inf -inf nan
func.func @atanh() -> tensor<3xf32> {
  %a = arith.constant dense<[1.0, -1.0, 2.0]> : tensor<3xf32>
  %r = math.atanh %a : tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @cbrt
// CHECK-NEXT: tensor<2xf32>: -inf nan
func.func @cbrt() -> tensor<2xf32> {
  %a = arith.constant dense<[0xFF800000, 0x7FC00000]> : tensor<2xf32>
  %r = math.cbrt %a : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @cos
// CHECK-NEXT: tensor<2xf32>: nan nan
func.func @cos() -> tensor<2xf32> {
  %a = arith.constant dense<[0x7F800000, 0x7FC00000]> : tensor<2xf32>
  %r = math.cos %a : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @cosh
// CHECK-NEXT: tensor<2xf32>: inf nan
func.func @cosh() -> tensor<2xf32> {
  %a = arith.constant dense<[0xFF800000, 0x7FC00000]> : tensor<2xf32>
  %r = math.cosh %a : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @exp
// CHECK-NEXT: tensor<3xf32>: inf nan inf
func.func @exp() -> tensor<3xf32> {
  %a = arith.constant dense<[0x7F800000, 0x7FC00000, 1000.0]> : tensor<3xf32>
  %r = math.exp %a : tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @log
// CHECK-NEXT: tensor<4xf32>: -inf -inf nan inf
func.func @log() -> tensor<4xf32> {
  %a = arith.constant dense<[0.0, -0.0, -1.0, 0x7F800000]> : tensor<4xf32>
  %r = math.log %a : tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @log10
// CHECK-NEXT: tensor<2xf32>: -inf nan
func.func @log10() -> tensor<2xf32> {
  %a = arith.constant dense<[0.0, -1.0]> : tensor<2xf32>
  %r = math.log10 %a : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @log1p
// CHECK-NEXT: tensor<2xf32>: -inf nan
func.func @log1p() -> tensor<2xf32> {
  %a = arith.constant dense<[-1.0, -2.0]> : tensor<2xf32>
  %r = math.log1p %a : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @log2
// CHECK-NEXT: tensor<2xf32>: -inf nan
func.func @log2() -> tensor<2xf32> {
  %a = arith.constant dense<[0.0, -1.0]> : tensor<2xf32>
  %r = math.log2 %a : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @rsqrt
// CHECK-NEXT: tensor<3xf32>: inf -inf nan
func.func @rsqrt() -> tensor<3xf32> {
  %a = arith.constant dense<[0.0, -0.0, -1.0]> : tensor<3xf32>
  %r = math.rsqrt %a : tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @sin
// CHECK-NEXT: tensor<2xf32>: nan nan
func.func @sin() -> tensor<2xf32> {
  %a = arith.constant dense<[0xFF800000, 0x7FC00000]> : tensor<2xf32>
  %r = math.sin %a : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @sinh
// CHECK-NEXT: tensor<2xf32>: -inf nan
func.func @sinh() -> tensor<2xf32> {
  %a = arith.constant dense<[0xFF800000, 0x7FC00000]> : tensor<2xf32>
  %r = math.sinh %a : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @tan
// CHECK-NEXT: tensor<2xf32>: nan nan
func.func @tan() -> tensor<2xf32> {
  %a = arith.constant dense<[0x7F800000, 0x7FC00000]> : tensor<2xf32>
  %r = math.tan %a : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @tanh
// CHECK-NEXT: f32: nan
func.func @tanh() -> f32 {
  %a = arith.constant 0x7FC00000 : f32
  %r = math.tanh %a : f32
  return %r : f32
}

// Masked softmax relies on this being exact.
// CHECK-LABEL: @exp_of_minus_infinity
// CHECK-NEXT: f32: 0
func.func @exp_of_minus_infinity() -> f32 {
  %a = arith.constant 0xFF800000 : f32
  %r = math.exp %a : f32
  return %r : f32
}

// CHECK-LABEL: @powf
// CHECK-NEXT: tensor<4xf32>: nan inf -inf nan
func.func @powf() -> tensor<4xf32> {
  %a = arith.constant dense<[-2.0, 0.0, -0.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[0.5, -1.0, -1.0, 2.0]> : tensor<4xf32>
  %r = math.powf %a, %b : tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @atan2
// CHECK-NEXT: tensor<2xf32>: nan nan
func.func @atan2() -> tensor<2xf32> {
  %a = arith.constant dense<[0x7FC00000, 1.0]> : tensor<2xf32>
  %b = arith.constant dense<[1.0, 0x7FC00000]> : tensor<2xf32>
  %r = math.atan2 %a, %b : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @atan2_of_the_origin
// CHECK-NEXT: tensor<2xf32>: unknown unknown
func.func @atan2_of_the_origin() -> tensor<2xf32> {
  %y = arith.constant dense<0.0> : tensor<2xf32>
  %x = arith.constant dense<[0.0, -0.0]> : tensor<2xf32>
  %r = math.atan2 %y, %x : tensor<2xf32>
  return %r : tensor<2xf32>
}
