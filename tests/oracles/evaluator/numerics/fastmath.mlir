// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @nnan
// CHECK-NEXT: tensor<3xf32>: 3 poison poison
func.func @nnan() -> tensor<3xf32> {
  %a = arith.constant dense<[1.0, 0x7FC00000, 0x7F800000]> : tensor<3xf32>
  %b = arith.constant dense<[2.0, 1.0, 0xFF800000]> : tensor<3xf32>
  %r = arith.addf %a, %b fastmath<nnan> : tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @ninf
// CHECK-NEXT: tensor<3xf32>: 6 poison poison
func.func @ninf() -> tensor<3xf32> {
  %a = arith.constant dense<[2.0, 0x7F800000, 1.0e30]> : tensor<3xf32>
  %b = arith.constant dense<[3.0, 0.0, 1.0e30]> : tensor<3xf32>
  %r = arith.mulf %a, %b fastmath<ninf> : tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @nnan_operand
// CHECK-NEXT: f32: poison
func.func @nnan_operand() -> f32 {
  %a = arith.constant 0x7FC00000 : f32
  %b = arith.constant 1.0 : f32
  %r = arith.maxnumf %a, %b fastmath<nnan> : f32
  return %r : f32
}

// CHECK-LABEL: @nnan_compare
// CHECK-NEXT: tensor<2xi1>: 1 poison
func.func @nnan_compare() -> tensor<2xi1> {
  %a = arith.constant dense<[1.0, 0x7FC00000]> : tensor<2xf32>
  %b = arith.constant dense<[2.0, 2.0]> : tensor<2xf32>
  %r = arith.cmpf olt, %a, %b fastmath<nnan> : tensor<2xf32>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @nnan_math
// CHECK-NEXT: f32: poison
func.func @nnan_math() -> f32 {
  %a = arith.constant -1.0 : f32
  %r = math.sqrt %a fastmath<nnan> : f32
  return %r : f32
}

// CHECK-LABEL: @ninf_truncf
// CHECK-NEXT: f16: poison
func.func @ninf_truncf() -> f16 {
  %a = arith.constant 70000.0 : f32
  %r = arith.truncf %a fastmath<ninf> : f32 to f16
  return %r : f16
}

// CHECK-LABEL: @nsz
// CHECK-NEXT: tensor<2xf32>: [-0, 0] 6
func.func @nsz() -> tensor<2xf32> {
  %a = arith.constant dense<[-0.0, 2.0]> : tensor<2xf32>
  %b = arith.constant dense<[1.0, 3.0]> : tensor<2xf32>
  %r = arith.mulf %a, %b fastmath<nsz> : tensor<2xf32>
  return %r : tensor<2xf32>
}

// 0 if the product is rounded, 1 if it is fused.
// CHECK-LABEL: @contract
// CHECK-NEXT: i1: unknown
// CHECK-NEXT: i1: unknown
func.func @contract() -> (i1, i1) {
  %a = arith.constant 4097.0 : f32
  %c = arith.constant -16785408.0 : f32
  %p = arith.mulf %a, %a fastmath<contract> : f32
  %r = arith.addf %p, %c fastmath<contract> : f32
  %low = arith.constant 0.25 : f32
  %high = arith.constant 0.75 : f32
  %above = arith.cmpf ogt, %r, %low : f32
  %below = arith.cmpf olt, %r, %high : f32
  return %above, %below : i1, i1
}

// 49 * (1 / 49) is just below 1.
// CHECK-LABEL: @arcp
// CHECK-NEXT: i1: unknown
func.func @arcp() -> i1 {
  %a = arith.constant 49.0 : f64
  %one = arith.constant 1.0 : f64
  %r = arith.divf %a, %a fastmath<arcp> : f64
  %below = arith.cmpf olt, %r, %one : f64
  return %below : i1
}

// 0 as written, 1 if reassociated.
// CHECK-LABEL: @reassoc
// CHECK-NEXT: i1: unknown
// CHECK-NEXT: i1: unknown
func.func @reassoc() -> (i1, i1) {
  %big = arith.constant 16777216.0 : f32
  %one = arith.constant 1.0 : f32
  %s = arith.addf %big, %one fastmath<reassoc> : f32
  %r = arith.subf %s, %big fastmath<reassoc> : f32
  %low = arith.constant 0.25 : f32
  %high = arith.constant 0.75 : f32
  %above = arith.cmpf ogt, %r, %low : f32
  %below = arith.cmpf olt, %r, %high : f32
  return %above, %below : i1, i1
}

// Unfused, the product overflows and the sum is a NaN. Fused, it is -inf.
// CHECK-LABEL: @contract_overflows
// CHECK-NEXT: f64: unknown
// CHECK-NEXT: f64: inf
func.func @contract_overflows() -> (f64, f64) {
  %most = arith.constant 1.7976931348623157E+308 : f64
  %two = arith.constant 2.0 : f64
  %lowest = arith.constant 0xFFF0000000000000 : f64
  %p = arith.mulf %most, %two fastmath<contract> : f64
  %r = arith.addf %p, %lowest fastmath<contract> : f64
  %plain = arith.mulf %most, %two : f64
  return %r, %plain : f64, f64
}
