// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @holds
// CHECK-NEXT: index: 1
func.func @holds() -> index {
  %c1 = arith.constant 1 : index
  %c = arith.constant true
  cf.assert %c, "message"
  return %c1 : index
}

// CHECK-LABEL: @fails: undefined: {{.+}}
func.func @fails() -> index {
  %c1 = arith.constant 1 : index
  %c = arith.constant false
  cf.assert %c, "message"
  return %c1 : index
}

// CHECK-LABEL: @poison: undefined: {{.+}}
func.func @poison() -> index {
  %c1 = arith.constant 1 : index
  %c = ub.poison : i1
  cf.assert %c, "message"
  return %c1 : index
}
