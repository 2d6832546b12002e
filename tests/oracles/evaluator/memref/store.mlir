// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @last_wins
// CHECK-NEXT: memref<2xi32>: 9 3
func.func @last_wins() -> memref<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant 9 : i32
  %w = arith.constant 3 : i32
  %m = memref.alloc() : memref<2xi32>
  memref.store %v, %m[%c0] : memref<2xi32>
  memref.store %v, %m[%c1] : memref<2xi32>
  memref.store %w, %m[%c1] : memref<2xi32>
  return %m : memref<2xi32>
}

// CHECK-LABEL: @poison_value
// CHECK-NEXT: memref<2xi32>: poison uninitialised
func.func @poison_value() -> memref<2xi32> {
  %c0 = arith.constant 0 : index
  %v = ub.poison : i32
  %m = memref.alloc() : memref<2xi32>
  memref.store %v, %m[%c0] : memref<2xi32>
  return %m : memref<2xi32>
}

// CHECK-LABEL: @out_of_bounds: undefined: {{.+}}
func.func @out_of_bounds() -> memref<2xi32> {
  %c2 = arith.constant 2 : index
  %v = arith.constant 9 : i32
  %m = memref.alloc() : memref<2xi32>
  memref.store %v, %m[%c2] : memref<2xi32>
  return %m : memref<2xi32>
}

// CHECK-LABEL: @poison_index: undefined: {{.+}}
func.func @poison_index() -> memref<2xi32> {
  %v = arith.constant 9 : i32
  %p = ub.poison : index
  %m = memref.alloc() : memref<2xi32>
  memref.store %v, %m[%p] : memref<2xi32>
  return %m : memref<2xi32>
}
