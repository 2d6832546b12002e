// RUN: misfold eval %s | FileCheck %s --match-full-lines

// These results are bounds. Both ends must start with the digits of the true
// value.

// CHECK-LABEL: @acos
// CHECK-NEXT: f64: [1.0471975511{{[0-9]*}}, 1.0471975511{{[0-9]*}}]
func.func @acos() -> f64 {
  %a = arith.constant 0.5 : f64
  %r = math.acos %a : f64
  return %r : f64
}

// CHECK-LABEL: @acosh
// CHECK-NEXT: f64: [1.3169578969{{[0-9]*}}, 1.3169578969{{[0-9]*}}]
func.func @acosh() -> f64 {
  %a = arith.constant 2.0 : f64
  %r = math.acosh %a : f64
  return %r : f64
}

// CHECK-LABEL: @asin
// CHECK-NEXT: f64: [0.5235987755{{[0-9]*}}, 0.5235987755{{[0-9]*}}]
func.func @asin() -> f64 {
  %a = arith.constant 0.5 : f64
  %r = math.asin %a : f64
  return %r : f64
}

// CHECK-LABEL: @asinh
// CHECK-NEXT: f64: [1.4436354751{{[0-9]*}}, 1.4436354751{{[0-9]*}}]
func.func @asinh() -> f64 {
  %a = arith.constant 2.0 : f64
  %r = math.asinh %a : f64
  return %r : f64
}

// CHECK-LABEL: @atan
// CHECK-NEXT: f64: [1.1071487177{{[0-9]*}}, 1.1071487177{{[0-9]*}}]
func.func @atan() -> f64 {
  %a = arith.constant 2.0 : f64
  %r = math.atan %a : f64
  return %r : f64
}

// CHECK-LABEL: @atanh
// CHECK-NEXT: f64: [0.5493061443{{[0-9]*}}, 0.5493061443{{[0-9]*}}]
func.func @atanh() -> f64 {
  %a = arith.constant 0.5 : f64
  %r = math.atanh %a : f64
  return %r : f64
}

// CHECK-LABEL: @cbrt
// CHECK-NEXT: f64: [-1.2599210498{{[0-9]*}}, -1.2599210498{{[0-9]*}}]
func.func @cbrt() -> f64 {
  %a = arith.constant -2.0 : f64
  %r = math.cbrt %a : f64
  return %r : f64
}

// CHECK-LABEL: @cos
// CHECK-NEXT: f64: [-0.4161468365{{[0-9]*}}, -0.4161468365{{[0-9]*}}]
func.func @cos() -> f64 {
  %a = arith.constant 2.0 : f64
  %r = math.cos %a : f64
  return %r : f64
}

// CHECK-LABEL: @cosh
// CHECK-NEXT: f64: [3.7621956910{{[0-9]*}}, 3.7621956910{{[0-9]*}}]
func.func @cosh() -> f64 {
  %a = arith.constant 2.0 : f64
  %r = math.cosh %a : f64
  return %r : f64
}

// CHECK-LABEL: @erf
// CHECK-NEXT: f64: [0.5204998778{{[0-9]*}}, 0.5204998778{{[0-9]*}}]
func.func @erf() -> f64 {
  %a = arith.constant 0.5 : f64
  %r = math.erf %a : f64
  return %r : f64
}

// CHECK-LABEL: @erfc
// CHECK-NEXT: f64: [0.4795001221{{[0-9]*}}, 0.4795001221{{[0-9]*}}]
func.func @erfc() -> f64 {
  %a = arith.constant 0.5 : f64
  %r = math.erfc %a : f64
  return %r : f64
}

// CHECK-LABEL: @exp
// CHECK-NEXT: f64: [7.3890560989{{[0-9]*}}, 7.3890560989{{[0-9]*}}]
func.func @exp() -> f64 {
  %a = arith.constant 2.0 : f64
  %r = math.exp %a : f64
  return %r : f64
}

// CHECK-LABEL: @exp2
// CHECK-NEXT: f64: [1.4142135623{{[0-9]*}}, 1.4142135623{{[0-9]*}}]
func.func @exp2() -> f64 {
  %a = arith.constant 0.5 : f64
  %r = math.exp2 %a : f64
  return %r : f64
}

// CHECK-LABEL: @expm1
// CHECK-NEXT: f64: [0.6487212707{{[0-9]*}}, 0.6487212707{{[0-9]*}}]
func.func @expm1() -> f64 {
  %a = arith.constant 0.5 : f64
  %r = math.expm1 %a : f64
  return %r : f64
}

// CHECK-LABEL: @log
// CHECK-NEXT: f64: [1.0986122886{{[0-9]*}}, 1.0986122886{{[0-9]*}}]
func.func @log() -> f64 {
  %a = arith.constant 3.0 : f64
  %r = math.log %a : f64
  return %r : f64
}

// CHECK-LABEL: @log10
// CHECK-NEXT: f64: [0.4771212547{{[0-9]*}}, 0.4771212547{{[0-9]*}}]
func.func @log10() -> f64 {
  %a = arith.constant 3.0 : f64
  %r = math.log10 %a : f64
  return %r : f64
}

// CHECK-LABEL: @log1p
// CHECK-NEXT: f64: [0.4054651081{{[0-9]*}}, 0.4054651081{{[0-9]*}}]
func.func @log1p() -> f64 {
  %a = arith.constant 0.5 : f64
  %r = math.log1p %a : f64
  return %r : f64
}

// CHECK-LABEL: @log2
// CHECK-NEXT: f64: [1.5849625007{{[0-9]*}}, 1.5849625007{{[0-9]*}}]
func.func @log2() -> f64 {
  %a = arith.constant 3.0 : f64
  %r = math.log2 %a : f64
  return %r : f64
}

// CHECK-LABEL: @rsqrt
// CHECK-NEXT: f64: [0.5773502691{{[0-9]*}}, 0.5773502691{{[0-9]*}}]
func.func @rsqrt() -> f64 {
  %a = arith.constant 3.0 : f64
  %r = math.rsqrt %a : f64
  return %r : f64
}

// CHECK-LABEL: @sin
// CHECK-NEXT: f64: [0.9092974268{{[0-9]*}}, 0.9092974268{{[0-9]*}}]
func.func @sin() -> f64 {
  %a = arith.constant 2.0 : f64
  %r = math.sin %a : f64
  return %r : f64
}

// CHECK-LABEL: @sinh
// CHECK-NEXT: f64: [3.6268604078{{[0-9]*}}, 3.6268604078{{[0-9]*}}]
func.func @sinh() -> f64 {
  %a = arith.constant 2.0 : f64
  %r = math.sinh %a : f64
  return %r : f64
}

// CHECK-LABEL: @tan
// CHECK-NEXT: f64: [-2.1850398632{{[0-9]*}}, -2.1850398632{{[0-9]*}}]
func.func @tan() -> f64 {
  %a = arith.constant 2.0 : f64
  %r = math.tan %a : f64
  return %r : f64
}

// CHECK-LABEL: @tanh
// CHECK-NEXT: f64: [0.4621171572{{[0-9]*}}, 0.4621171572{{[0-9]*}}]
func.func @tanh() -> f64 {
  %a = arith.constant 0.5 : f64
  %r = math.tanh %a : f64
  return %r : f64
}

// CHECK-LABEL: @exp_f32
// CHECK-NEXT: f32: [2.7182{{[0-9]*}}, 2.7182{{[0-9]*}}]
func.func @exp_f32() -> f32 {
  %a = arith.constant 1.0 : f32
  %r = math.exp %a : f32
  return %r : f32
}

// CHECK-LABEL: @atan2_quadrants
// CHECK-NEXT: tensor<2xf64>: [0.46364760{{[0-9]*}}, 0.46364760{{[0-9]*}}] [-2.67794504{{[0-9]*}}, -2.67794504{{[0-9]*}}]
func.func @atan2_quadrants() -> tensor<2xf64> {
  %a = arith.constant dense<[1.0, -1.0]> : tensor<2xf64>
  %b = arith.constant dense<[2.0, -2.0]> : tensor<2xf64>
  %r = math.atan2 %a, %b : tensor<2xf64>
  return %r : tensor<2xf64>
}

// CHECK-LABEL: @atan2_sign_of_zero
// CHECK-NEXT: tensor<2xf64>: [3.14159265{{[0-9]*}}, 3.14159265{{[0-9]*}}] [-3.14159265{{[0-9]*}}, -3.14159265{{[0-9]*}}]
func.func @atan2_sign_of_zero() -> tensor<2xf64> {
  %a = arith.constant dense<[0.0, -0.0]> : tensor<2xf64>
  %b = arith.constant dense<[-1.0, -1.0]> : tensor<2xf64>
  %r = math.atan2 %a, %b : tensor<2xf64>
  return %r : tensor<2xf64>
}

// CHECK-LABEL: @powf
// CHECK-NEXT: tensor<2xf64>: [2.82842712{{[0-9]*}}, 2.82842712{{[0-9]*}}] [-0.75131480{{[0-9]*}}, -0.75131480{{[0-9]*}}]
func.func @powf() -> tensor<2xf64> {
  %a = arith.constant dense<[2.0, -1.1]> : tensor<2xf64>
  %b = arith.constant dense<[1.5, -3.0]> : tensor<2xf64>
  %r = math.powf %a, %b : tensor<2xf64>
  return %r : tensor<2xf64>
}
