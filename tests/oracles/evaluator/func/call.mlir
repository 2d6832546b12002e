// RUN: misfold eval %s | FileCheck %s --match-full-lines

func.func private @factorial(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %done = arith.cmpi sle, %n, %c1 : index
  cf.cond_br %done, ^base, ^recurse
^base:
  return %c1 : index
^recurse:
  %m = arith.subi %n, %c1 : index
  %f = call @factorial(%m) : (index) -> index
  %r = arith.muli %n, %f : index
  return %r : index
}

func.func private @set(%v: i32, %m: memref<i32>) {
  memref.store %v, %m[] : memref<i32>
  return
}

func.func private @external(index) -> index

// Each call has its own SSA values: %n must survive the recursive call.
// CHECK-LABEL: @recursion
// CHECK-NEXT: index: 120
func.func @recursion() -> index {
  %c5 = arith.constant 5 : index
  %r = call @factorial(%c5) : (index) -> index
  return %r : index
}

// CHECK-LABEL: @memref_by_reference
// CHECK-NEXT: memref<i32>: 9
func.func @memref_by_reference() -> memref<i32> {
  %v = arith.constant 9 : i32
  %m = memref.alloc() : memref<i32>
  call @set(%v, %m) : (i32, memref<i32>) -> ()
  return %m : memref<i32>
}

// The first call to a function with no body returns 1.
// CHECK-LABEL: @declaration
// CHECK-NEXT: index: 1
func.func @declaration() -> index {
  %c5 = arith.constant 5 : index
  %r = call @external(%c5) : (index) -> index
  return %r : index
}
