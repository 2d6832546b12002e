// RUN: misfold eval %s | FileCheck %s --match-full-lines

!one = tensor<1xi8>

// Halves x - 1, with a tie rounded up, and adds 100.
// CHECK-LABEL: @rescale
// CHECK-NEXT: tensor<3xi8>: 102 99 127
func.func @rescale() -> tensor<3xi8> {
  %a = arith.constant dense<[4, -2, 101]> : tensor<3xi8>
  %factor = arith.constant dense<1073741824> : tensor<1xi32>
  %shift = arith.constant dense<31> : !one
  %in = arith.constant dense<1> : !one
  %out = arith.constant dense<100> : !one
  %r = tosa.rescale %a, %factor, %shift, %in, %out {scale32 = true,
      rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false,
      output_unsigned = false}
      : (tensor<3xi8>, tensor<1xi32>, !one, !one, !one) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// A quarter is first rounded to a half.
// CHECK-LABEL: @apply_scale
// CHECK-NEXT: i32: 0
// CHECK-NEXT: i32: 1
func.func @apply_scale() -> (i32, i32) {
  %a = arith.constant 1 : i32
  %factor = arith.constant 1073741824 : i32
  %shift = arith.constant 32 : i8
  %r0 = tosa.apply_scale %a, %factor, %shift {rounding_mode = SINGLE_ROUND}
      : (i32, i32, i8) -> i32
  %r1 = tosa.apply_scale %a, %factor, %shift {rounding_mode = DOUBLE_ROUND}
      : (i32, i32, i8) -> i32
  return %r0, %r1 : i32, i32
}

// Entry 256 is for 0, and is 2. The others are 0.
// CHECK-LABEL: @table
// CHECK-NEXT: tensor<3xi32>: 256 192 0
func.func @table() -> tensor<3xi32> {
  %a = arith.constant dense<[0, 32, -128]> : tensor<3xi16>
  %entries = arith.constant sparse<[[256]], [2]> : tensor<513xi16>
  %r = tosa.table %a, %entries
      : (tensor<3xi16>, tensor<513xi16>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

!in = tensor<1x1x2x1xi8>
!two = !tosa.shape<2>

// The samples are at -1/2, 0, 1/2 and 1.
// CHECK-LABEL: @resize
// CHECK-NEXT: tensor<1x1x4x1xi8>: 10 10 20 20
// CHECK-NEXT: tensor<1x1x4x1xi32>: 20 20 30 40
func.func @resize() -> (tensor<1x1x4x1xi8>, tensor<1x1x4x1xi32>) {
  %a = arith.constant dense<[[[[10], [20]]]]> : !in
  %scale = tosa.const_shape {values = dense<[1, 1, 2, 1]> : tensor<4xindex>}
      : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<[0, -1]> : tensor<2xindex>}
      : () -> !two
  %border = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !two
  %r0 = tosa.resize %a, %scale, %offset, %border {mode = NEAREST_NEIGHBOR}
      : (!in, !tosa.shape<4>, !two, !two) -> tensor<1x1x4x1xi8>
  %r1 = tosa.resize %a, %scale, %offset, %border {mode = BILINEAR}
      : (!in, !tosa.shape<4>, !two, !two) -> tensor<1x1x4x1xi32>
  return %r0, %r1 : tensor<1x1x4x1xi8>, tensor<1x1x4x1xi32>
}

!image = tensor<1x1x2x1xf32>
!resized = tensor<1x1x3x1xf32>

// An interpolated float may be off by 0.006 of the largest input, and must be a
// NaN if a neighbour is.
// CHECK-LABEL: @resize_floats
// CHECK-NEXT: tensor<1x1x3x1xf32>: 10 1000 1000
// CHECK-NEXT: tensor<1x1x3x1xf32>: [4, 16] [499, 511] [994, 1006]
// CHECK-NEXT: tensor<1x1x3x1xf32>: nan nan unknown
func.func @resize_floats() -> (!resized, !resized, !resized) {
  %a = arith.constant dense<[[[[10.0], [1000.0]]]]> : !image
  %b = arith.constant dense<[[[[0x7FC00000], [1000.0]]]]> : !image
  %scale = tosa.const_shape {values = dense<[1, 1, 2, 1]> : tensor<4xindex>}
      : () -> !tosa.shape<4>
  %zeros = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !two
  %r0 = tosa.resize %a, %scale, %zeros, %zeros {mode = NEAREST_NEIGHBOR}
      : (!image, !tosa.shape<4>, !two, !two) -> !resized
  %r1 = tosa.resize %a, %scale, %zeros, %zeros {mode = BILINEAR}
      : (!image, !tosa.shape<4>, !two, !two) -> !resized
  %r2 = tosa.resize %b, %scale, %zeros, %zeros {mode = BILINEAR}
      : (!image, !tosa.shape<4>, !two, !two) -> !resized
  return %r0, %r1, %r2 : !resized, !resized, !resized
}

// A quarter of each. The tie may go either way, unless it saturates.
// CHECK-LABEL: @inexact_round
// CHECK-NEXT: tensor<3xi8>: 1 unknown 127
func.func @inexact_round() -> tensor<3xi8> {
  %a = arith.constant dense<[5, 6, 1002]> : tensor<3xi16>
  %factor = arith.constant dense<1073741824> : tensor<1xi32>
  %shift = arith.constant dense<32> : !one
  %in = arith.constant dense<0> : tensor<1xi16>
  %out = arith.constant dense<0> : !one
  %r = tosa.rescale %a, %factor, %shift, %in, %out {scale32 = true,
      rounding_mode = INEXACT_ROUND, per_channel = false,
      input_unsigned = false, output_unsigned = false}
      : (tensor<3xi16>, tensor<1xi32>, !one, tensor<1xi16>, !one)
      -> tensor<3xi8>
  return %r : tensor<3xi8>
}
