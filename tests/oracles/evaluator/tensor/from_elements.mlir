// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @row_major
// CHECK-NEXT: tensor<2x2xindex>: 3 1 2 0
func.func @row_major() -> tensor<2x2xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %r = tensor.from_elements %c3, %c1, %c2, %c0 : tensor<2x2xindex>
  return %r : tensor<2x2xindex>
}

// CHECK-LABEL: @rank_0
// CHECK-NEXT: tensor<index>: 3
func.func @rank_0() -> tensor<index> {
  %c3 = arith.constant 3 : index
  %r = tensor.from_elements %c3 : tensor<index>
  return %r : tensor<index>
}

// CHECK-LABEL: @poison
// CHECK-NEXT: tensor<2xindex>: poison 3
func.func @poison() -> tensor<2xindex> {
  %c3 = arith.constant 3 : index
  %p = ub.poison : index
  %r = tensor.from_elements %p, %c3 : tensor<2xindex>
  return %r : tensor<2xindex>
}
