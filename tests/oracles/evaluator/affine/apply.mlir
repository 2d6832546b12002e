// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @dims_and_symbols
// CHECK-NEXT: index: 418
func.func @dims_and_symbols() -> index {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %r = affine.apply affine_map<(d0, d1)[s0] -> (d0 * 10 - d1 + s0 * 100 + 1)>(%c2, %c3)[%c4]
  return %r : index
}

// CHECK-LABEL: @no_operands
// CHECK-NEXT: index: -5
func.func @no_operands() -> index {
  %r = affine.apply affine_map<() -> (-5)>()
  return %r : index
}

// CHECK-LABEL: @floordiv
// CHECK-NEXT: index: 2
// CHECK-NEXT: index: -3
// CHECK-NEXT: index: -2
func.func @floordiv() -> (index, index, index) {
  %cm7 = arith.constant -7 : index
  %cm6 = arith.constant -6 : index
  %c7 = arith.constant 7 : index
  %a = affine.apply affine_map<(d0) -> (d0 floordiv 3)>(%c7)
  %b = affine.apply affine_map<(d0) -> (d0 floordiv 3)>(%cm7)
  %c = affine.apply affine_map<(d0) -> (d0 floordiv 3)>(%cm6)
  return %a, %b, %c : index, index, index
}

// CHECK-LABEL: @ceildiv
// CHECK-NEXT: index: 3
// CHECK-NEXT: index: -2
// CHECK-NEXT: index: -2
func.func @ceildiv() -> (index, index, index) {
  %cm7 = arith.constant -7 : index
  %cm6 = arith.constant -6 : index
  %c7 = arith.constant 7 : index
  %a = affine.apply affine_map<(d0) -> (d0 ceildiv 3)>(%c7)
  %b = affine.apply affine_map<(d0) -> (d0 ceildiv 3)>(%cm7)
  %c = affine.apply affine_map<(d0) -> (d0 ceildiv 3)>(%cm6)
  return %a, %b, %c : index, index, index
}

// CHECK-LABEL: @mod
// CHECK-NEXT: index: 1
// CHECK-NEXT: index: 2
// CHECK-NEXT: index: 0
func.func @mod() -> (index, index, index) {
  %cm7 = arith.constant -7 : index
  %cm6 = arith.constant -6 : index
  %c7 = arith.constant 7 : index
  %a = affine.apply affine_map<(d0) -> (d0 mod 3)>(%c7)
  %b = affine.apply affine_map<(d0) -> (d0 mod 3)>(%cm7)
  %c = affine.apply affine_map<(d0) -> (d0 mod 3)>(%cm6)
  return %a, %b, %c : index, index, index
}

// CHECK-LABEL: @symbolic_divisor
// CHECK-NEXT: index: -4
func.func @symbolic_divisor() -> index {
  %cm7 = arith.constant -7 : index
  %c2 = arith.constant 2 : index
  %r = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%cm7)[%c2]
  return %r : index
}

// CHECK-LABEL: @floordiv_by_zero: undefined: {{.+}}
func.func @floordiv_by_zero() -> index {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %r = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%c7)[%c0]
  return %r : index
}

// CHECK-LABEL: @mod_by_zero: undefined: {{.+}}
func.func @mod_by_zero() -> index {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %r = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%c7)[%c0]
  return %r : index
}

// CHECK-LABEL: @ceildiv_at_the_limit
// CHECK-NEXT: index: 4611686018427387904
func.func @ceildiv_at_the_limit() -> index {
  %max = arith.constant 9223372036854775807 : index
  %r = affine.apply affine_map<(d0) -> (d0 ceildiv 2)>(%max)
  return %r : index
}

// CHECK-LABEL: @poison
// CHECK-NEXT: index: poison
func.func @poison() -> index {
  %p = ub.poison : index
  %r = affine.apply affine_map<(d0) -> (d0 + 1)>(%p)
  return %r : index
}
