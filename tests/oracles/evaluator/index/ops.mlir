// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @arithmetic
// CHECK-NEXT: index: -4
// CHECK-NEXT: index: -3
// CHECK-NEXT: index: -1
// CHECK-NEXT: index: 2
// CHECK-NEXT: index: -28
func.func @arithmetic() -> (index, index, index, index, index) {
  %c2 = arith.constant 2 : index
  %a = index.constant -7
  %r0 = index.floordivs %a, %c2
  %r1 = index.ceildivs %a, %c2
  %r2 = index.rems %a, %c2
  %r3 = index.minu %a, %c2
  %r4 = index.shl %a, %c2
  return %r0, %r1, %r2, %r3, %r4 : index, index, index, index, index
}

// CHECK-LABEL: @others
// CHECK-NEXT: i1: 1
// CHECK-NEXT: i1: 0
// CHECK-NEXT: i1: 1
// CHECK-NEXT: index: 64
// CHECK-NEXT: i8: -7
func.func @others() -> (i1, i1, i1, index, i8) {
  %c0 = arith.constant 0 : index
  %a = index.constant -7
  %r0 = index.cmp slt(%a, %c0)
  %r1 = index.cmp ult(%a, %c0)
  %r2 = index.bool.constant true
  %r3 = index.sizeof
  %r4 = index.casts %a : index to i8
  return %r0, %r1, %r2, %r3, %r4 : i1, i1, i1, index, i8
}

// CHECK-LABEL: @division_by_zero: undefined: {{.+}}
func.func @division_by_zero() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = index.divu %c1, %c0
  return %r : index
}
