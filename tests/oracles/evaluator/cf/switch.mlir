// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @first_case
// CHECK-NEXT: index: 1
func.func @first_case() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %flag = arith.constant 7 : i8
  cf.switch %flag : i8, [
    default: ^exit(%c0 : index),
    7: ^exit(%c1 : index),
    -1: ^exit(%c2 : index)
  ]
^exit(%r: index):
  return %r : index
}

// CHECK-LABEL: @negative_case
// CHECK-NEXT: index: 2
func.func @negative_case() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %flag = arith.constant -1 : i8
  cf.switch %flag : i8, [
    default: ^exit(%c0 : index),
    7: ^exit(%c1 : index),
    -1: ^exit(%c2 : index)
  ]
^exit(%r: index):
  return %r : index
}

// CHECK-LABEL: @no_case
// CHECK-NEXT: index: 0
func.func @no_case() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %flag = arith.constant 3 : i8
  cf.switch %flag : i8, [
    default: ^exit(%c0 : index),
    7: ^exit(%c1 : index),
    -1: ^exit(%c2 : index)
  ]
^exit(%r: index):
  return %r : index
}

// CHECK-LABEL: @poison: undefined: {{.+}}
func.func @poison() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %flag = ub.poison : i8
  cf.switch %flag : i8, [
    default: ^exit(%c0 : index),
    7: ^exit(%c1 : index),
    -1: ^exit(%c2 : index)
  ]
^exit(%r: index):
  return %r : index
}
