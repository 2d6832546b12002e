// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @one_block
// CHECK-NEXT: index: 3
func.func @one_block() -> index {
  %c3 = arith.constant 3 : index
  %r = scf.execute_region -> index {
    scf.yield %c3 : index
  }
  return %r : index
}

// CHECK-LABEL: @several_blocks
// CHECK-NEXT: index: 2
func.func @several_blocks() -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %false = arith.constant false
  %r = scf.execute_region -> index {
    cf.cond_br %false, ^a, ^b
   ^a:
    scf.yield %c1 : index
   ^b:
    scf.yield %c2 : index
  }
  return %r : index
}
