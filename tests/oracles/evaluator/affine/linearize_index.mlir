// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @linearize
// CHECK-NEXT: index: 23
func.func @linearize() -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %r = affine.linearize_index [%c1, %c2, %c3] by (2, 3, 4) : index
  return %r : index
}

// CHECK-LABEL: @not_disjoint
// CHECK-NEXT: index: unknown
func.func @not_disjoint() -> index {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = affine.linearize_index disjoint [%c1, %c3] by (2) : index
  return %r : index
}

// CHECK-LABEL: @delinearize
// CHECK-NEXT: index: -2
// CHECK-NEXT: index: 1
func.func @delinearize() -> (index, index) {
  %x = arith.constant -7 : index
  %r0, %r1 = affine.delinearize_index %x into (4) : index, index
  return %r0, %r1 : index, index
}

// CHECK-LABEL: @past_outer_bound
// CHECK-NEXT: index: unknown
func.func @past_outer_bound() -> index {
  %c3 = arith.constant 3 : index
  %r, %rest = affine.delinearize_index %c3 into (1, 2) : index, index
  return %r : index
}

// CHECK-LABEL: @zero_basis: undefined: {{.+}}
func.func @zero_basis() -> index {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %r, %rest = affine.delinearize_index %c3 into (%c0) : index, index
  return %r : index
}
