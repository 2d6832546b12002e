// RUN: misfold eval %s | FileCheck %s --match-full-lines

!f = tensor<1xf32>
!h = tensor<1xf16>
!s = tensor<4xf32>

// The true value is 6.144e-06. It is subnormal, so zero is allowed too.
// CHECK-LABEL: @small_sigmoid
// CHECK-NEXT: tensor<1xf16>: [-0, 7.688999e-06]
func.func @small_sigmoid() -> !h {
  %a = arith.constant dense<-12.0> : !h
  %r = tosa.sigmoid %a : (!h) -> !h
  return %r : !h
}

// One ulp around 1/3, two around 1/sqrt(3), and five around erf(3).
// CHECK-LABEL: @in_ulps
// CHECK-NEXT: tensor<1xf32>: [0.3333333, 0.33333334]
// CHECK-NEXT: tensor<1xf32>: [0.5773502, 0.5773504]
// CHECK-NEXT: tensor<1xf32>: [0.99997765, 0.9999782]
func.func @in_ulps() -> (!f, !f, !f) {
  %a = arith.constant dense<3.0> : !f
  %r0 = tosa.reciprocal %a : (!f) -> !f
  %r1 = tosa.rsqrt %a : (!f) -> !f
  %r2 = tosa.erf %a : (!f) -> !f
  return %r0, %r1, %r2 : !f, !f, !f
}

// At 3, these may be off by 9, 5, 36 and 8 times 2^-23 of their value.
// CHECK-LABEL: @relative
// CHECK-NEXT: tensor<1xf32>: [20.085516, 20.085558]
// CHECK-NEXT: tensor<1xf32>: [1.0986117, 1.0986129]
// CHECK-NEXT: tensor<1xf32>: [0.9950505, 0.995059]
// CHECK-NEXT: tensor<1xf32>: [0.95257324, 0.952575]
func.func @relative() -> (!f, !f, !f, !f) {
  %a = arith.constant dense<3.0> : !f
  %r0 = tosa.exp %a : (!f) -> !f
  %r1 = tosa.log %a : (!f) -> !f
  %r2 = tosa.tanh %a : (!f) -> !f
  %r3 = tosa.sigmoid %a : (!f) -> !f
  return %r0, %r1, %r2, %r3 : !f, !f, !f, !f
}

// The errors are 6 * 2^-11 and 4 * 2^-11, and 2^-24 for the last two.
// CHECK-LABEL: @absolute
// CHECK-NEXT: tensor<1xf32>: [0.13819033, 0.14404969]
// CHECK-NEXT: tensor<1xf32>: [-0.99194556, -0.9880394]
// CHECK-NEXT: tensor<1xf32>: [-5.9604645e-08, 5.9604645e-08]
// CHECK-NEXT: tensor<1xf32>: [-5.960464e-08, 5.9604645e-08]
func.func @absolute() -> (!f, !f, !f, !f) {
  %three = arith.constant dense<3.0> : !f
  %one = arith.constant dense<1.0> : !f
  %tiny = arith.constant dense<1.0e-20> : !f
  %r0 = tosa.sin %three : (!f) -> !f
  %r1 = tosa.cos %three : (!f) -> !f
  %r2 = tosa.log %one : (!f) -> !f
  %r3 = tosa.tanh %tiny : (!f) -> !f
  return %r0, %r1, %r2, %r3 : !f, !f, !f, !f
}

// CHECK-LABEL: @special_values
// CHECK-NEXT: tensor<4xf32>: 0 1 0.5 nan
// CHECK-NEXT: tensor<4xf32>: -1 1 -0 nan
// CHECK-NEXT: tensor<4xf32>: 0 inf 1 nan
// CHECK-NEXT: tensor<4xf32>: nan inf -inf nan
// CHECK-NEXT: tensor<4xf32>: -0 0 -inf nan
// CHECK-NEXT: tensor<4xf32>: nan 0 -inf nan
// CHECK-NEXT: tensor<4xf32>: nan nan -0 nan
// CHECK-NEXT: tensor<4xf32>: nan nan 1 nan
func.func @special_values() -> (!s, !s, !s, !s, !s, !s, !s, !s) {
  %a = arith.constant dense<[0xFF800000, 0x7F800000, -0.0, 0x7FC00000]> : !s
  %r0 = tosa.sigmoid %a : (!s) -> !s
  %r1 = tosa.tanh %a : (!s) -> !s
  %r2 = tosa.exp %a : (!s) -> !s
  %r3 = tosa.log %a : (!s) -> !s
  %r4 = tosa.reciprocal %a : (!s) -> !s
  %r5 = tosa.rsqrt %a : (!s) -> !s
  %r6 = tosa.sin %a : (!s) -> !s
  %r7 = tosa.cos %a : (!s) -> !s
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7
      : !s, !s, !s, !s, !s, !s, !s, !s
}

// An infinity is required only if all of the allowed range overflows.
// CHECK-LABEL: @overflow
// CHECK-NEXT: tensor<2xf16>: unknown inf
func.func @overflow() -> tensor<2xf16> {
  %a = arith.constant dense<[11.09375, 12.0]> : tensor<2xf16>
  %r = tosa.exp %a : (tensor<2xf16>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}

// 4^4 may be off by 256 * (5.5 * log(256) + 3 + 2 * log(256)) * 2^-23.
// CHECK-LABEL: @power
// CHECK-NEXT: tensor<3xf32>: [-0, 0] 1 [255.99864, 256.00134]
func.func @power() -> tensor<3xf32> {
  %a = arith.constant dense<[0.0, 7.0, 4.0]> : tensor<3xf32>
  %b = arith.constant dense<[2.0, 0.0, 4.0]> : tensor<3xf32>
  %r = tosa.pow %a, %b : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// The base, log(1), may be on either side of zero.
// CHECK-LABEL: @power_may_be_undefined: inconclusive: tosa.pow: depends on a value that may differ between correct implementations
func.func @power_may_be_undefined() -> !f {
  %one = arith.constant dense<1.0> : !f
  %a = tosa.log %one : (!f) -> !f
  %r = tosa.pow %a, %one : (!f, !f) -> !f
  return %r : !f
}

// Only a zero operand fixes the sign of a zero result.
// CHECK-LABEL: @whole
// CHECK-NEXT: tensor<4xf32>: -0 [-0, 0] 3 [-0, 1]
// CHECK-NEXT: tensor<4xf32>: -0 -1 2 [-0, 0]
func.func @whole() -> (!s, !s) {
  %a = arith.constant dense<[-0.0, -0.5, 2.5, 1.0e-40]> : !s
  %r0 = tosa.ceil %a : (!s) -> !s
  %r1 = tosa.floor %a : (!s) -> !s
  return %r0, %r1 : !s, !s
}
