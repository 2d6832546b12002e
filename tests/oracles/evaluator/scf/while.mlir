// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @forwards_other_types
// CHECK-NEXT: index: 27
// CHECK-NEXT: i32: 27
func.func @forwards_other_types() -> (index, i32) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c20 = arith.constant 20 : index
  %r:2 = scf.while (%i = %c1) : (index) -> (index, i32) {
    %go = arith.cmpi slt, %i, %c20 : index
    %narrow = arith.index_cast %i : index to i32
    scf.condition(%go) %i, %narrow : index, i32
  } do {
^bb0(%j: index, %unused: i32):
    %next = arith.muli %j, %c3 : index
    scf.yield %next : index
  }
  return %r#0, %r#1 : index, i32
}

// CHECK-LABEL: @no_trips
// CHECK-NEXT: index: 21
// CHECK-NEXT: i32: 21
func.func @no_trips() -> (index, i32) {
  %c3 = arith.constant 3 : index
  %c20 = arith.constant 20 : index
  %c21 = arith.constant 21 : index
  %r:2 = scf.while (%i = %c21) : (index) -> (index, i32) {
    %go = arith.cmpi slt, %i, %c20 : index
    %narrow = arith.index_cast %i : index to i32
    scf.condition(%go) %i, %narrow : index, i32
  } do {
^bb0(%j: index, %unused: i32):
    %next = arith.muli %j, %c3 : index
    scf.yield %next : index
  }
  return %r#0, %r#1 : index, i32
}

// CHECK-LABEL: @poison_condition: undefined: {{.+}}
func.func @poison_condition() -> index {
  %c0 = arith.constant 0 : index
  %p = ub.poison : i1
  scf.while : () -> () {
    scf.condition(%p)
  } do {
    scf.yield
  }
  return %c0 : index
}
