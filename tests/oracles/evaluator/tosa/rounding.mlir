// RUN: misfold eval %s | FileCheck %s --match-full-lines

!h = tensor<3xf16>
!b = tensor<3xi1>

// From 2048 up, f16 has only even integers. 2049 is a tie, and TOSA lets it
// round either way.
// CHECK-LABEL: @half_an_ulp
// CHECK-NEXT: tensor<3xf16>: 2048 [2048, 2050] 2050
func.func @half_an_ulp() -> !h {
  %a = arith.constant dense<2048.0> : !h
  %b = arith.constant dense<[0.5, 1.0, 2.0]> : !h
  %r = tosa.add %a, %b : (!h, !h) -> !h
  return %r : !h
}

// The sum may reach the subtraction in f32. So the first result may be 0.5,
// and the last need not overflow.
// CHECK-LABEL: @wider_between_ops
// CHECK-NEXT: tensor<3xf16>: [-0, 2] 2 unknown
func.func @wider_between_ops() -> !h {
  %a = arith.constant dense<[2048.0, 2048.0, 60000.0]> : !h
  %b = arith.constant dense<[0.5, 2.0, 60000.0]> : !h
  %sum = tosa.add %a, %b : (!h, !h) -> !h
  %r = tosa.sub %sum, %a : (!h, !h) -> !h
  return %r : !h
}

// A result that is only moved, and feeds no further computation, must be
// rounded to its type.
// CHECK-LABEL: @rounded_before_moving
// CHECK-NEXT: tensor<3xf16>: inf 2050 2048
func.func @rounded_before_moving() -> !h {
  %a = arith.constant dense<[2048.0, 2048.0, 60000.0]> : !h
  %b = arith.constant dense<[0.5, 2.0, 60000.0]> : !h
  %sum = tosa.add %a, %b : (!h, !h) -> !h
  %r = tosa.reverse %sum {axis = 0 : i32} : (!h) -> !h
  return %r : !h
}

// The first element is 2^-20, a subnormal. Only `reverse` must keep it. The
// square of 2^-10 is that subnormal too.
// CHECK-LABEL: @subnormals
// CHECK-NEXT: tensor<3xf16>: [-0, 9.536743e-07] 0.0009765625 1
// CHECK-NEXT: tensor<3xf16>: [-0, 9.536743e-07] 0.0009765625 1
// CHECK-NEXT: tensor<3xf16>: [-0, 9.536743e-07] 0.0009765625 1
// CHECK-NEXT: tensor<3xf16>: [-0, 9.536743e-07] 0.0009765625 1
// CHECK-NEXT: tensor<3xf16>: [-0, 0] [-0, 9.536743e-07] 1
// CHECK-NEXT: tensor<3xf16>: 1 0.0009765625 9.536743e-07
func.func @subnormals() -> (!h, !h, !h, !h, !h, !h) {
  %a = arith.constant dense<[0x0010, 0x1400, 1.0]> : !h
  %shift = arith.constant dense<0> : tensor<1xi8>
  %r0 = "tosa.const"() {values = dense<[0x0010, 0x1400, 1.0]> : !h} : () -> !h
  %r1 = tosa.identity %a : (!h) -> !h
  %r2 = tosa.abs %a : (!h) -> !h
  %r3 = tosa.maximum %a, %a : (!h, !h) -> !h
  %r4 = tosa.mul %a, %a, %shift : (!h, !h, tensor<1xi8>) -> !h
  %r5 = tosa.reverse %a {axis = 0 : i32} : (!h) -> !h
  return %r0, %r1, %r2, %r3, %r4, %r5 : !h, !h, !h, !h, !h, !h
}

// A subnormal may be flushed, which changes only the first comparison.
// CHECK-LABEL: @compares_subnormals
// CHECK-NEXT: tensor<3xi1>: unknown 0 0
// CHECK-NEXT: tensor<3xi1>: 1 1 0
func.func @compares_subnormals() -> (!b, !b) {
  %a = arith.constant dense<[0x0010, 0.0, -1.0]> : !h
  %zero = arith.constant dense<0.0> : !h
  %r0 = tosa.greater %a, %zero : (!h, !h) -> !b
  %r1 = tosa.greater_equal %a, %zero : (!h, !h) -> !b
  return %r0, %r1 : !b, !b
}

// A cast may truncate. So 65530 need not overflow, and 65536 must.
// CHECK-LABEL: @narrows
// CHECK-NEXT: tensor<7xf16>: [2048, 2050] [-2050, -2048] 2048 2050 -0 unknown inf
func.func @narrows() -> tensor<7xf16> {
  %a = arith.constant
      dense<[2049.5, -2049.5, 2048.5, 2050.0, -0.0, 65530.0, 65536.0]>
      : tensor<7xf32>
  %r = tosa.cast %a : (tensor<7xf32>) -> tensor<7xf16>
  return %r : tensor<7xf16>
}

// An integer is rounded to nearest.
// CHECK-LABEL: @from_integers
// CHECK-NEXT: tensor<3xf16>: 4100 [4096, 4100] inf
func.func @from_integers() -> !h {
  %a = arith.constant dense<[4099, 4098, 70000]> : tensor<3xi32>
  %r = tosa.cast %a : (tensor<3xi32>) -> !h
  return %r : !h
}

// The first two reciprocals of a row overlap. Only in the first row is the last
// one above both.
// CHECK-LABEL: @argmax_of_intervals
// CHECK-NEXT: tensor<2xi32>: 2 unknown
func.func @argmax_of_intervals() -> tensor<2xi32> {
  %a = arith.constant dense<[[3.0, 3.0, 1.0], [3.0, 3.0, 5.0]]>
      : tensor<2x3xf32>
  %b = tosa.reciprocal %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = tosa.argmax %b {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// A zero that wins over an ignored NaN has either sign too.
// CHECK-LABEL: @zero_over_nan
// CHECK-NEXT: tensor<1xf32>: [-0, 0]
func.func @zero_over_nan() -> tensor<1xf32> {
  %a = arith.constant dense<0x7FC00000> : tensor<1xf32>
  %b = arith.constant dense<0.0> : tensor<1xf32>
  %r = tosa.maximum %a, %b {nan_mode = IGNORE}
      : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
