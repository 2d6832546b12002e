// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @taken
// CHECK-NEXT: index: 1
func.func @taken() -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c = arith.constant true
  cf.cond_br %c, ^exit(%c1 : index), ^exit(%c2 : index)
^exit(%r: index):
  return %r : index
}

// CHECK-LABEL: @not_taken
// CHECK-NEXT: index: 2
func.func @not_taken() -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c = arith.constant false
  cf.cond_br %c, ^exit(%c1 : index), ^exit(%c2 : index)
^exit(%r: index):
  return %r : index
}

// CHECK-LABEL: @poison: undefined: {{.+}}
func.func @poison() -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c = ub.poison : i1
  cf.cond_br %c, ^exit(%c1 : index), ^exit(%c2 : index)
^exit(%r: index):
  return %r : index
}
