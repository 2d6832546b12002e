// RUN: misfold eval %s | FileCheck %s --match-full-lines

// Intervals propagate through later ops. A result that the intervals do not
// decide, such as a comparison of overlapping ones, is unknown.

// CHECK-LABEL: @arithmetic
// CHECK-NEXT: f32: [-6.389{{[0-9]*}}, -6.389{{[0-9]*}}]
func.func @arithmetic() -> f32 {
  %one = arith.constant 1.0 : f32
  %e = math.exp %one : f32
  %square = arith.mulf %e, %e : f32
  %r = arith.subf %one, %square : f32
  return %r : f32
}

// CHECK-LABEL: @decided_compare
// CHECK-NEXT: i1: 1
func.func @decided_compare() -> i1 {
  %one = arith.constant 1.0 : f32
  %e = math.exp %one : f32
  %r = arith.cmpf ogt, %e, %one : f32
  return %r : i1
}

// CHECK-LABEL: @undecided_compare
// CHECK-NEXT: i1: unknown
func.func @undecided_compare() -> i1 {
  %one = arith.constant 1.0 : f32
  %e = math.exp %one : f32
  %near = arith.constant 2.7182817 : f32
  %c = arith.cmpf olt, %e, %near : f32
  return %c : i1
}

// CHECK-LABEL: @decided_cast
// CHECK-NEXT: i32: 2
func.func @decided_cast() -> i32 {
  %one = arith.constant 1.0 : f32
  %e = math.exp %one : f32
  %r = arith.fptosi %e : f32 to i32
  return %r : i32
}

// CHECK-LABEL: @undecided_cast
// CHECK-NEXT: i32: unknown
func.func @undecided_cast() -> i32 {
  %one = arith.constant 1.0 : f32
  %e = math.exp %one : f32
  %scale = arith.constant 1.0e7 : f32
  %big = arith.mulf %e, %scale : f32
  %r = arith.fptosi %big : f32 to i32
  return %r : i32
}

// CHECK-LABEL: @bits
// CHECK-NEXT: i32: unknown
func.func @bits() -> i32 {
  %one = arith.constant 1.0 : f32
  %e = math.exp %one : f32
  %r = arith.bitcast %e : f32 to i32
  return %r : i32
}

// CHECK-LABEL: @minimum
// CHECK-NEXT: f32: 1
func.func @minimum() -> f32 {
  %one = arith.constant 1.0 : f32
  %e = math.exp %one : f32
  %r = arith.minimumf %e, %one : f32
  return %r : f32
}

// CHECK-LABEL: @divisor_may_be_zero
// CHECK-NEXT: f32: unknown
func.func @divisor_may_be_zero() -> f32 {
  %one = arith.constant 1.0 : f32
  %e = math.exp %one : f32
  %near = arith.constant 2.7182817 : f32
  %d = arith.subf %e, %near : f32
  %r = arith.divf %one, %d : f32
  return %r : f32
}

// CHECK-LABEL: @unknown_branch: inconclusive: {{.+}}
func.func @unknown_branch() -> f32 {
  %one = arith.constant 1.0 : f32
  %e = math.exp %one : f32
  %near = arith.constant 2.7182817 : f32
  %c = arith.cmpf olt, %e, %near : f32
  scf.if %c {
  }
  return %e : f32
}

// CHECK-LABEL: @unknown_index: inconclusive: {{.+}}
func.func @unknown_index() -> i32 {
  %one = arith.constant 1.0 : f32
  %e = math.exp %one : f32
  %near = arith.constant 2.7182817 : f32
  %c = arith.cmpf olt, %e, %near : f32
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %i = arith.index_castui %c : i1 to index
  %r = tensor.extract %t[%i] : tensor<4xi32>
  return %r : i32
}

// The division may or may not be undefined.
// CHECK-LABEL: @unknown_divisor: inconclusive: {{.+}}
func.func @unknown_divisor() -> i32 {
  %one = arith.constant 1.0 : f32
  %e = math.exp %one : f32
  %near = arith.constant 2.7182817 : f32
  %c = arith.cmpf olt, %e, %near : f32
  %d = arith.extui %c : i1 to i32
  %r = arith.divui %d, %d : i32
  return %r : i32
}
