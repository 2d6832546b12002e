// RUN: misfold eval %s | FileCheck %s --match-full-lines

// The accumulator is f32, so 512 terms count as 2 roundings. The error is
// 2 * (2 + 1) * 2^-8 * 512 = 12. A sum in bf16 would stall at 256.
// CHECK-LABEL: @sum_in_bf16
// CHECK-NEXT: tensor<1xbf16>: [500, 524]
func.func @sum_in_bf16() -> tensor<1xbf16> {
  %a = arith.constant dense<1.0> : tensor<512xbf16>
  %r = tosa.reduce_sum %a {axis = 0 : i32}
      : (tensor<512xbf16>) -> tensor<1xbf16>
  return %r : tensor<1xbf16>
}

// The error is 2 * (2 + 1) * 2^-11 * 1024 = 3.
// CHECK-LABEL: @matmul
// CHECK-NEXT: tensor<1x1x1xf16>: [509, 515]
func.func @matmul() -> tensor<1x1x1xf16> {
  %a = arith.constant dense<[[[16.0, 8.0]]]> : tensor<1x1x2xf16>
  %b = arith.constant dense<[[[48.0], [-32.0]]]> : tensor<1x2x1xf16>
  %z = arith.constant dense<0.0> : tensor<1xf16>
  %r = tosa.matmul %a, %b, %z, %z
      : (tensor<1x1x2xf16>, tensor<1x2x1xf16>, tensor<1xf16>, tensor<1xf16>)
      -> tensor<1x1x1xf16>
  return %r : tensor<1x1x1xf16>
}

!one = tensor<1xf16>
!point = tensor<1x1x1x1xf16>
!pair = tensor<1x1x2x1xf16>

// The error is 4 * 2^-11 of the input: of the largest one, or with
// `local_bound` of the result's own.
// CHECK-LABEL: @local_bound
// CHECK-NEXT: tensor<1x1x2x1xf16>: [0.5, 1.5] [255.5, 256.5]
// CHECK-NEXT: tensor<1x1x2x1xf16>: [0.9980469, 1.0019531] [255.5, 256.5]
func.func @local_bound() -> (!pair, !pair) {
  %a = arith.constant dense<[[[[1.0], [256.0]]]]> : !pair
  %w = arith.constant dense<1.0> : !point
  %z = arith.constant dense<0.0> : !one
  %r0 = tosa.conv2d %a, %w, %z, %z, %z {acc_type = f32,
      pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>,
      dilation = array<i64: 1, 1>} : (!pair, !point, !one, !one, !one) -> !pair
  %r1 = tosa.conv2d %a, %w, %z, %z, %z {acc_type = f32, local_bound = true,
      pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>,
      dilation = array<i64: 1, 1>} : (!pair, !point, !one, !one, !one) -> !pair
  return %r0, %r1 : !pair, !pair
}

// A result that depends on a NaN must be NaN. Without `local_bound`, the NaN
// also removes the bound from all other results.
// CHECK-LABEL: @nan_input
// CHECK-NEXT: tensor<1x1x2x1xf16>: unknown nan
// CHECK-NEXT: tensor<1x1x2x1xf16>: [0.9980469, 1.0019531] nan
func.func @nan_input() -> (!pair, !pair) {
  %a = arith.constant dense<[[[[1.0], [0x7E00]]]]> : !pair
  %w = arith.constant dense<1.0> : !point
  %z = arith.constant dense<0.0> : !one
  %r0 = tosa.conv2d %a, %w, %z, %z, %z {acc_type = f32,
      pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>,
      dilation = array<i64: 1, 1>} : (!pair, !point, !one, !one, !one) -> !pair
  %r1 = tosa.conv2d %a, %w, %z, %z, %z {acc_type = f32, local_bound = true,
      pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>,
      dilation = array<i64: 1, 1>} : (!pair, !point, !one, !one, !one) -> !pair
  return %r0, %r1 : !pair, !pair
}

// An infinite weight makes a result unknown, whether it multiplies padding or
// input. Multiplied by an input of zero, it must give NaN.
// CHECK-LABEL: @infinite_weight
// CHECK-NEXT: tensor<1x1x3x1xf16>: unknown unknown nan
func.func @infinite_weight() -> tensor<1x1x3x1xf16> {
  %a = arith.constant dense<[[[[1.0], [0.0]]]]> : !pair
  %w = arith.constant dense<0x7C00> : !point
  %z = arith.constant dense<0.0> : !one
  %r = tosa.conv2d %a, %w, %z, %z, %z {acc_type = f32,
      pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>,
      dilation = array<i64: 1, 1>}
      : (!pair, !point, !one, !one, !one) -> tensor<1x1x3x1xf16>
  return %r : tensor<1x1x3x1xf16>
}

// The error is 2 * (2 + 1) * 2^-11 of the mean, which leaves room to multiply
// by a reciprocal. The second sum overflows its accumulator.
// CHECK-LABEL: @average
// CHECK-NEXT: tensor<1x1x2x1xf16>: [1021, 1027] unknown
func.func @average() -> !pair {
  %a = arith.constant dense<[[[[1000.0], [1048.0], [60000.0], [60000.0]]]]>
      : tensor<1x1x4x1xf16>
  %z = arith.constant dense<0.0> : !one
  %r = tosa.avg_pool2d %a, %z, %z {acc_type = f16, kernel = array<i64: 1, 2>,
      pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 2>}
      : (tensor<1x1x4x1xf16>, !one, !one) -> !pair
  return %r : !pair
}

// Each of the four factors may add an error of 2^-11. A partial product of the
// second row overflows.
// CHECK-LABEL: @product
// CHECK-NEXT: tensor<2x1xf16>: [1022, 1026] unknown
func.func @product() -> tensor<2x1xf16> {
  %a = arith.constant dense<[[2.0, 4.0, 8.0, 16.0], [512.0, 512.0, 0.25, 0.25]]>
      : tensor<2x4xf16>
  %r = tosa.reduce_product %a {axis = 1 : i32}
      : (tensor<2x4xf16>) -> tensor<2x1xf16>
  return %r : tensor<2x1xf16>
}
