// RUN: misfold eval %s | FileCheck %s --match-full-lines --check-prefixes=CHECK,STRICT
// RUN: misfold eval --allow-excess-precision %s | FileCheck %s --match-full-lines --check-prefixes=CHECK,WIDE

// 0 if the sum is rounded to bf16, 1 if it is not. The bound must hold both.
// CHECK-LABEL: @chain
// STRICT-NEXT: i1: 0
// STRICT-NEXT: i1: 1
// WIDE-NEXT: i1: unknown
// WIDE-NEXT: i1: unknown
func.func @chain() -> (i1, i1) {
  %big = arith.constant 256.0 : bf16
  %one = arith.constant 1.0 : bf16
  %s = arith.addf %big, %one : bf16
  %r = arith.subf %s, %big : bf16
  %low = arith.constant 0.25 : bf16
  %high = arith.constant 0.75 : bf16
  %above = arith.cmpf ogt, %r, %low : bf16
  %below = arith.cmpf olt, %r, %high : bf16
  return %above, %below : i1, i1
}

// 256 or 257.
// CHECK-LABEL: @round_trip
// STRICT-NEXT: i1: 0
// STRICT-NEXT: i1: 1
// WIDE-NEXT: i1: unknown
// WIDE-NEXT: i1: unknown
func.func @round_trip() -> (i1, i1) {
  %a = arith.constant 257.0 : f32
  %n = arith.truncf %a : f32 to bf16
  %r = arith.extf %n : bf16 to f32
  %low = arith.constant 256.25 : f32
  %high = arith.constant 256.75 : f32
  %above = arith.cmpf ogt, %r, %low : f32
  %below = arith.cmpf olt, %r, %high : f32
  return %above, %below : i1, i1
}

// CHECK-LABEL: @overflow_in_between
// STRICT-NEXT: f16: inf
// WIDE-NEXT: f16: unknown
func.func @overflow_in_between() -> f16 {
  %a = arith.constant 60000.0 : f16
  %s = arith.addf %a, %a : f16
  %r = arith.subf %s, %a : f16
  return %r : f16
}

// CHECK-LABEL: @representable
// CHECK-NEXT: bf16: 3.5
func.func @representable() -> bf16 {
  %a = arith.constant 1.5 : bf16
  %b = arith.constant 2.0 : bf16
  %r = arith.addf %a, %b : bf16
  return %r : bf16
}
