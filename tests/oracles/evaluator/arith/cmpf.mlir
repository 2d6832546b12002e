// RUN: misfold eval %s | FileCheck %s --match-full-lines

// Each predicate is tested on less, equal (zeros of both signs), greater and
// unordered operands.

// CHECK-LABEL: @is_false
// CHECK-NEXT: tensor<4xi1>: 0 0 0 0
func.func @is_false() -> tensor<4xi1> {
  %a = arith.constant dense<[1.0, -0.0, 2.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, 1.0, 1.0]> : tensor<4xf32>
  %r = arith.cmpf false, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @is_oeq
// CHECK-NEXT: tensor<4xi1>: 0 1 0 0
func.func @is_oeq() -> tensor<4xi1> {
  %a = arith.constant dense<[1.0, -0.0, 2.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, 1.0, 1.0]> : tensor<4xf32>
  %r = arith.cmpf oeq, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @is_ogt
// CHECK-NEXT: tensor<4xi1>: 0 0 1 0
func.func @is_ogt() -> tensor<4xi1> {
  %a = arith.constant dense<[1.0, -0.0, 2.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, 1.0, 1.0]> : tensor<4xf32>
  %r = arith.cmpf ogt, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @is_oge
// CHECK-NEXT: tensor<4xi1>: 0 1 1 0
func.func @is_oge() -> tensor<4xi1> {
  %a = arith.constant dense<[1.0, -0.0, 2.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, 1.0, 1.0]> : tensor<4xf32>
  %r = arith.cmpf oge, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @is_olt
// CHECK-NEXT: tensor<4xi1>: 1 0 0 0
func.func @is_olt() -> tensor<4xi1> {
  %a = arith.constant dense<[1.0, -0.0, 2.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, 1.0, 1.0]> : tensor<4xf32>
  %r = arith.cmpf olt, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @is_ole
// CHECK-NEXT: tensor<4xi1>: 1 1 0 0
func.func @is_ole() -> tensor<4xi1> {
  %a = arith.constant dense<[1.0, -0.0, 2.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, 1.0, 1.0]> : tensor<4xf32>
  %r = arith.cmpf ole, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @is_one
// CHECK-NEXT: tensor<4xi1>: 1 0 1 0
func.func @is_one() -> tensor<4xi1> {
  %a = arith.constant dense<[1.0, -0.0, 2.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, 1.0, 1.0]> : tensor<4xf32>
  %r = arith.cmpf one, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @is_ord
// CHECK-NEXT: tensor<4xi1>: 1 1 1 0
func.func @is_ord() -> tensor<4xi1> {
  %a = arith.constant dense<[1.0, -0.0, 2.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, 1.0, 1.0]> : tensor<4xf32>
  %r = arith.cmpf ord, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @is_ueq
// CHECK-NEXT: tensor<4xi1>: 0 1 0 1
func.func @is_ueq() -> tensor<4xi1> {
  %a = arith.constant dense<[1.0, -0.0, 2.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, 1.0, 1.0]> : tensor<4xf32>
  %r = arith.cmpf ueq, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @is_ugt
// CHECK-NEXT: tensor<4xi1>: 0 0 1 1
func.func @is_ugt() -> tensor<4xi1> {
  %a = arith.constant dense<[1.0, -0.0, 2.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, 1.0, 1.0]> : tensor<4xf32>
  %r = arith.cmpf ugt, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @is_uge
// CHECK-NEXT: tensor<4xi1>: 0 1 1 1
func.func @is_uge() -> tensor<4xi1> {
  %a = arith.constant dense<[1.0, -0.0, 2.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, 1.0, 1.0]> : tensor<4xf32>
  %r = arith.cmpf uge, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @is_ult
// CHECK-NEXT: tensor<4xi1>: 1 0 0 1
func.func @is_ult() -> tensor<4xi1> {
  %a = arith.constant dense<[1.0, -0.0, 2.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, 1.0, 1.0]> : tensor<4xf32>
  %r = arith.cmpf ult, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @is_ule
// CHECK-NEXT: tensor<4xi1>: 1 1 0 1
func.func @is_ule() -> tensor<4xi1> {
  %a = arith.constant dense<[1.0, -0.0, 2.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, 1.0, 1.0]> : tensor<4xf32>
  %r = arith.cmpf ule, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @is_une
// CHECK-NEXT: tensor<4xi1>: 1 0 1 1
func.func @is_une() -> tensor<4xi1> {
  %a = arith.constant dense<[1.0, -0.0, 2.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, 1.0, 1.0]> : tensor<4xf32>
  %r = arith.cmpf une, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @is_uno
// CHECK-NEXT: tensor<4xi1>: 0 0 0 1
func.func @is_uno() -> tensor<4xi1> {
  %a = arith.constant dense<[1.0, -0.0, 2.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, 1.0, 1.0]> : tensor<4xf32>
  %r = arith.cmpf uno, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @is_true
// CHECK-NEXT: tensor<4xi1>: 1 1 1 1
func.func @is_true() -> tensor<4xi1> {
  %a = arith.constant dense<[1.0, -0.0, 2.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, 1.0, 1.0]> : tensor<4xf32>
  %r = arith.cmpf true, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @self
// CHECK-NEXT: tensor<2xi1>: 1 0
func.func @self() -> tensor<2xi1> {
  %a = arith.constant dense<[0x7C00, 0x7E00]> : tensor<2xf16>
  %b = arith.constant dense<[0x7C00, 0x7E00]> : tensor<2xf16>
  %r = arith.cmpf oeq, %a, %b : tensor<2xf16>
  return %r : tensor<2xi1>
}
