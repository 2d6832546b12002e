// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @min_last_tile
// CHECK-NEXT: index: 2
func.func @min_last_tile() -> index {
  %c8 = arith.constant 8 : index
  %c10 = arith.constant 10 : index
  %r = affine.min affine_map<(d0)[s0] -> (4, s0 - d0)>(%c8)[%c10]
  return %r : index
}

// CHECK-LABEL: @min_is_signed
// CHECK-NEXT: index: -3
func.func @min_is_signed() -> index {
  %cm3 = arith.constant -3 : index
  %r = affine.min affine_map<(d0) -> (1, d0, 0)>(%cm3)
  return %r : index
}

// CHECK-LABEL: @max_is_signed
// CHECK-NEXT: index: 2
func.func @max_is_signed() -> index {
  %cm3 = arith.constant -3 : index
  %r = affine.max affine_map<(d0) -> (d0, 2, 1)>(%cm3)
  return %r : index
}

// CHECK-LABEL: @max_of_negatives
// CHECK-NEXT: index: -3
func.func @max_of_negatives() -> index {
  %cm3 = arith.constant -3 : index
  %r = affine.max affine_map<(d0) -> (d0 * 2, d0)>(%cm3)
  return %r : index
}
