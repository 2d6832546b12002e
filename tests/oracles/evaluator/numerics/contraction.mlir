// RUN: misfold eval %s | FileCheck %s --match-full-lines --check-prefixes=CHECK,STRICT
// RUN: misfold eval --allow-contraction %s | FileCheck %s --match-full-lines --check-prefixes=CHECK,FUSED

// 0 if the product is rounded, 1 if it is fused. The bound must hold both.
// CHECK-LABEL: @product_into_sum
// STRICT-NEXT: i1: 0
// STRICT-NEXT: i1: 1
// FUSED-NEXT: i1: unknown
// FUSED-NEXT: i1: unknown
func.func @product_into_sum() -> (i1, i1) {
  %a = arith.constant 4097.0 : f32
  %c = arith.constant -16785408.0 : f32
  %p = arith.mulf %a, %a : f32
  %r = arith.addf %p, %c : f32
  %low = arith.constant 0.25 : f32
  %high = arith.constant 0.75 : f32
  %above = arith.cmpf ogt, %r, %low : f32
  %below = arith.cmpf olt, %r, %high : f32
  return %above, %below : i1, i1
}

// 0 or -1.
// CHECK-LABEL: @product_into_difference
// STRICT-NEXT: i1: 1
// STRICT-NEXT: i1: 0
// FUSED-NEXT: i1: unknown
// FUSED-NEXT: i1: unknown
func.func @product_into_difference() -> (i1, i1) {
  %a = arith.constant 4097.0 : f32
  %c = arith.constant 16785408.0 : f32
  %p = arith.mulf %a, %a : f32
  %r = arith.subf %c, %p : f32
  %low = arith.constant -0.75 : f32
  %high = arith.constant -0.25 : f32
  %above = arith.cmpf ogt, %r, %low : f32
  %below = arith.cmpf olt, %r, %high : f32
  return %above, %below : i1, i1
}

// CHECK-LABEL: @exact_product
// CHECK-NEXT: f32: 12
func.func @exact_product() -> f32 {
  %a = arith.constant 3.0 : f32
  %p = arith.mulf %a, %a : f32
  %r = arith.addf %p, %a : f32
  return %r : f32
}

// CHECK-LABEL: @lone_sum
// CHECK-NEXT: f32: 16777216
func.func @lone_sum() -> f32 {
  %a = arith.constant 16777216.0 : f32
  %b = arith.constant 1.0 : f32
  %r = arith.addf %a, %b : f32
  return %r : f32
}
