// RUN: misfold eval %s | FileCheck %s --match-full-lines --check-prefixes=CHECK,STRICT
// RUN: misfold eval --math-ulps 64 %s | FileCheck %s --match-full-lines --check-prefixes=CHECK,LOOSE

// e is 0x402DF854 in f32. These limits are 16 ulp away from it.
// CHECK-LABEL: @width
// STRICT-NEXT: i1: 1
// STRICT-NEXT: i1: 1
// LOOSE-NEXT: i1: unknown
// LOOSE-NEXT: i1: unknown
func.func @width() -> (i1, i1) {
  %one = arith.constant 1.0 : f32
  %r = math.exp %one : f32
  %low = arith.constant 0x402DF844 : f32
  %high = arith.constant 0x402DF864 : f32
  %above = arith.cmpf ogt, %r, %low : f32
  %below = arith.cmpf olt, %r, %high : f32
  return %above, %below : i1, i1
}

// These are 3 ulp away.
// CHECK-LABEL: @at_least_the_default
// CHECK-NEXT: i1: unknown
// CHECK-NEXT: i1: unknown
func.func @at_least_the_default() -> (i1, i1) {
  %one = arith.constant 1.0 : f32
  %r = math.exp %one : f32
  %low = arith.constant 0x402DF851 : f32
  %high = arith.constant 0x402DF857 : f32
  %above = arith.cmpf ogt, %r, %low : f32
  %below = arith.cmpf olt, %r, %high : f32
  return %above, %below : i1, i1
}
