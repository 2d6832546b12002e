// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @forwards
// CHECK-NEXT: index: 2
// CHECK-NEXT: index: 1
func.func @forwards() -> (index, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  cf.br ^next(%c1, %c2 : index, index)
^next(%a: index, %b: index):
  return %b, %a : index, index
}

// CHECK-LABEL: @swaps_in_parallel
// CHECK-NEXT: index: 2
// CHECK-NEXT: index: 1
func.func @swaps_in_parallel() -> (index, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %true = arith.constant true
  %false = arith.constant false
  cf.br ^loop(%true, %c1, %c2 : i1, index, index)
^loop(%again: i1, %a: index, %b: index):
  cf.cond_br %again, ^loop(%false, %b, %a : i1, index, index), ^exit
^exit:
  return %a, %b : index, index
}
