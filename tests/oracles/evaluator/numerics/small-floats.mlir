// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @rounds_to_even
// CHECK-NEXT: tensor<5xf4E2M1FN>: 0 1 2 4 -6
func.func @rounds_to_even() -> tensor<5xf4E2M1FN> {
  %a = arith.constant dense<[0.25, 0.75, 2.5, 5.0, -6.5]> : tensor<5xf32>
  %r = arith.truncf %a : tensor<5xf32> to tensor<5xf4E2M1FN>
  return %r : tensor<5xf4E2M1FN>
}

// Only f8E5M2 has an infinity to overflow to.
// CHECK-LABEL: @overflows
// CHECK-NEXT: tensor<3xf8E4M3FN>: 448 unknown nan
// CHECK-NEXT: tensor<3xf8E5M2>: 448 inf nan
func.func @overflows() -> (tensor<3xf8E4M3FN>, tensor<3xf8E5M2>) {
  %a = arith.constant dense<[450.0, 1.0e5, 0x7FC00000]> : tensor<3xf32>
  %r = arith.truncf %a : tensor<3xf32> to tensor<3xf8E4M3FN>
  %s = arith.truncf %a : tensor<3xf32> to tensor<3xf8E5M2>
  return %r, %s : tensor<3xf8E4M3FN>, tensor<3xf8E5M2>
}

// CHECK-LABEL: @has_no_negative_zero
// CHECK-NEXT: f8E4M3FNUZ: 0
// CHECK-NEXT: f8E4M3FNUZ: nan
func.func @has_no_negative_zero() -> (f8E4M3FNUZ, f8E4M3FNUZ) {
  %zero = arith.constant 0.0 : f8E4M3FNUZ
  %negated = arith.negf %zero : f8E4M3FNUZ
  %sign = arith.constant 128 : i8
  %cast = arith.bitcast %sign : i8 to f8E4M3FNUZ
  return %negated, %cast : f8E4M3FNUZ, f8E4M3FNUZ
}

// CHECK-LABEL: @powers_of_two
// CHECK-NEXT: tensor<3xf32>: 5.877472e-39 1 nan
// CHECK-NEXT: tensor<3xf8E8M0FNU>: 4 [2, 4] unknown
func.func @powers_of_two() -> (tensor<3xf32>, tensor<3xf8E8M0FNU>) {
  %bits = arith.constant dense<[0, 127, 255]> : tensor<3xi8>
  %scales = arith.bitcast %bits : tensor<3xi8> to tensor<3xf8E8M0FNU>
  %wide = arith.extf %scales : tensor<3xf8E8M0FNU> to tensor<3xf32>
  %a = arith.constant dense<[4.0, 3.5, -1.0]> : tensor<3xf32>
  %narrow = arith.truncf %a : tensor<3xf32> to tensor<3xf8E8M0FNU>
  return %wide, %narrow : tensor<3xf32>, tensor<3xf8E8M0FNU>
}
