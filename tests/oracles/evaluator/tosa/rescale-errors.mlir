// RUN: misfold eval %s | FileCheck %s

// The zero points are not constants, since the verifier would reject those.

!i8 = tensor<1xi8>
!i16 = tensor<1xi16>
!i32 = tensor<1xi32>

// CHECK-LABEL: @signed_i16_zero_point
// CHECK: undefined{{.*}}this type cannot have this zero point
func.func @signed_i16_zero_point() -> !i8 {
  %a = arith.constant dense<1> : !i16
  %factor = arith.constant dense<16384> : !i32
  %shift = arith.constant dense<14> : !i8
  %number = arith.constant 1 : i16
  %in = tensor.from_elements %number : !i16
  %out = arith.constant dense<0> : !i8
  %r = tosa.rescale %a, %factor, %shift, %in, %out {scale32 = true,
      rounding_mode = SINGLE_ROUND, per_channel = false,
      input_unsigned = false, output_unsigned = false}
      : (!i16, !i32, !i8, !i16, !i8) -> !i8
  return %r : !i8
}

// CHECK-LABEL: @unsigned_i16_zero_point
// CHECK: undefined{{.*}}this type cannot have this zero point
func.func @unsigned_i16_zero_point() -> !i16 {
  %a = arith.constant dense<1> : !i8
  %factor = arith.constant dense<16384> : !i32
  %shift = arith.constant dense<14> : !i8
  %in = arith.constant dense<0> : !i8
  %number = arith.constant 1 : i16
  %out = tensor.from_elements %number : !i16
  %r = tosa.rescale %a, %factor, %shift, %in, %out {scale32 = true,
      rounding_mode = SINGLE_ROUND, per_channel = false,
      input_unsigned = false, output_unsigned = true}
      : (!i8, !i32, !i8, !i8, !i16) -> !i16
  return %r : !i16
}

// CHECK-LABEL: @double_round
// CHECK: undefined{{.*}}DOUBLE_ROUND needs a 32-bit multiplier
func.func @double_round() -> !i8 {
  %a = arith.constant dense<1> : !i8
  %factor = arith.constant dense<16384> : !i16
  %shift = arith.constant dense<14> : !i8
  %in = arith.constant dense<0> : !i8
  %out = arith.constant dense<0> : !i8
  %r = tosa.rescale %a, %factor, %shift, %in, %out {scale32 = false,
      rounding_mode = DOUBLE_ROUND, per_channel = false,
      input_unsigned = false, output_unsigned = false}
      : (!i8, !i16, !i8, !i8, !i8) -> !i8
  return %r : !i8
}

// CHECK-LABEL: @both_unsigned
// CHECK: undefined{{.*}}the input and the output are both unsigned
func.func @both_unsigned() -> !i8 {
  %a = arith.constant dense<1> : !i8
  %factor = arith.constant dense<16384> : !i32
  %shift = arith.constant dense<14> : !i8
  %in = arith.constant dense<0> : !i8
  %out = arith.constant dense<0> : !i8
  %r = tosa.rescale %a, %factor, %shift, %in, %out {scale32 = true,
      rounding_mode = SINGLE_ROUND, per_channel = false,
      input_unsigned = true, output_unsigned = true}
      : (!i8, !i32, !i8, !i8, !i8) -> !i8
  return %r : !i8
}

// CHECK-LABEL: @unsigned_to_i32
// CHECK: undefined{{.*}}an unsigned rescale has a type wider than i16
func.func @unsigned_to_i32() -> !i32 {
  %a = arith.constant dense<1> : !i8
  %factor = arith.constant dense<16384> : !i32
  %shift = arith.constant dense<14> : !i8
  %in = arith.constant dense<0> : !i8
  %out = arith.constant dense<0> : !i32
  %r = tosa.rescale %a, %factor, %shift, %in, %out {scale32 = true,
      rounding_mode = SINGLE_ROUND, per_channel = false,
      input_unsigned = true, output_unsigned = false}
      : (!i8, !i32, !i8, !i8, !i32) -> !i32
  return %r : !i32
}

// CHECK-LABEL: @i32_to_unsigned
// CHECK: undefined{{.*}}an unsigned rescale has a type wider than i16
func.func @i32_to_unsigned() -> !i8 {
  %a = arith.constant dense<1> : !i32
  %factor = arith.constant dense<16384> : !i32
  %shift = arith.constant dense<14> : !i8
  %in = arith.constant dense<0> : !i32
  %out = arith.constant dense<0> : !i8
  %r = tosa.rescale %a, %factor, %shift, %in, %out {scale32 = true,
      rounding_mode = SINGLE_ROUND, per_channel = false,
      input_unsigned = false, output_unsigned = true}
      : (!i32, !i32, !i8, !i32, !i8) -> !i8
  return %r : !i8
}

// An unsigned i16 may have the zero point 32768.
// CHECK-LABEL: @centred
// CHECK-NEXT: tensor<1xi16>: -32767
func.func @centred() -> !i16 {
  %a = arith.constant dense<1> : !i16
  %factor = arith.constant dense<16384> : !i16
  %shift = arith.constant dense<14> : !i8
  %number = arith.constant -32768 : i16
  %in = tensor.from_elements %number : !i16
  %out = arith.constant dense<0> : !i16
  %r = tosa.rescale %a, %factor, %shift, %in, %out {scale32 = false,
      rounding_mode = SINGLE_ROUND, per_channel = false,
      input_unsigned = true, output_unsigned = false}
      : (!i16, !i16, !i8, !i16, !i16) -> !i16
  return %r : !i16
}
