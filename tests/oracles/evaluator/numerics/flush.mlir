// RUN: misfold eval %s | FileCheck %s --match-full-lines --check-prefixes=CHECK,STRICT
// RUN: misfold eval --allow-flush %s | FileCheck %s --match-full-lines --check-prefixes=CHECK,FLUSH

// CHECK-LABEL: @subnormal_result
// STRICT-NEXT: i1: 1
// FLUSH-NEXT: i1: unknown
func.func @subnormal_result() -> i1 {
  %a = arith.constant 1.0e-20 : f32
  %r = arith.mulf %a, %a : f32
  %zero = arith.constant 0.0 : f32
  %positive = arith.cmpf ogt, %r, %zero : f32
  return %positive : i1
}

// CHECK-LABEL: @subnormal_operand
// STRICT-NEXT: i1: 1
// FLUSH-NEXT: i1: unknown
func.func @subnormal_operand() -> i1 {
  %a = arith.constant 1.0e-40 : f32
  %b = arith.constant 1.0e30 : f32
  %r = arith.mulf %a, %b : f32
  %zero = arith.constant 0.0 : f32
  %positive = arith.cmpf ogt, %r, %zero : f32
  return %positive : i1
}

// CHECK-LABEL: @subnormal_compared
// STRICT-NEXT: i1: 1
// FLUSH-NEXT: i1: unknown
func.func @subnormal_compared() -> i1 {
  %r = arith.constant 1.0e-40 : f32
  %zero = arith.constant 0.0 : f32
  %positive = arith.cmpf ogt, %r, %zero : f32
  return %positive : i1
}

// CHECK-LABEL: @subnormal_in_a_reduction
// STRICT-NEXT: i1: 1
// FLUSH-NEXT: i1: unknown
func.func @subnormal_in_a_reduction() -> i1 {
  %a = arith.constant dense<1.0e-40> : tensor<1xf32>
  %b = arith.constant dense<1.0e30> : tensor<1xf32>
  %init = arith.constant dense<0.0> : tensor<f32>
  %sum = linalg.dot ins(%a, %b : tensor<1xf32>, tensor<1xf32>) outs(%init : tensor<f32>) -> tensor<f32>
  %r = tensor.extract %sum[] : tensor<f32>
  %zero = arith.constant 0.0 : f32
  %positive = arith.cmpf ogt, %r, %zero : f32
  return %positive : i1
}

// CHECK-LABEL: @subnormal_rounded_up
// STRICT-NEXT: i1: 1
// FLUSH-NEXT: i1: unknown
func.func @subnormal_rounded_up() -> i1 {
  %a = arith.constant 1.0e-40 : f32
  %r = math.ceil %a : f32
  %zero = arith.constant 0.0 : f32
  %positive = arith.cmpf ogt, %r, %zero : f32
  return %positive : i1
}

// CHECK-LABEL: @smallest_normal
// CHECK-NEXT: f32: 1.1754944e-38
func.func @smallest_normal() -> f32 {
  %a = arith.constant 0x00800000 : f32
  %b = arith.constant 1.0 : f32
  %r = arith.mulf %a, %b : f32
  return %r : f32
}
