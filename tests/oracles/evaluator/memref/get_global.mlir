// RUN: misfold eval %s | FileCheck %s --match-full-lines

memref.global "private" constant @table : memref<3x4xi32> =
    dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>
memref.global "private" @counter : memref<i32> = dense<5>
memref.global "private" @blank : memref<2xi32> = uninitialized
memref.global "private" @external : memref<2xi32>

// CHECK-LABEL: @constant
// CHECK-NEXT: memref<3x4xi32>: 1 2 3 4 5 6 7 8 9 10 11 12
func.func @constant() -> memref<3x4xi32> {
  %m = memref.get_global @table : memref<3x4xi32>
  return %m : memref<3x4xi32>
}

// CHECK-LABEL: @same_buffer_each_time
// CHECK-NEXT: memref<i32>: 9
func.func @same_buffer_each_time() -> memref<i32> {
  %v = arith.constant 9 : i32
  %a = memref.get_global @counter : memref<i32>
  memref.store %v, %a[] : memref<i32>
  %b = memref.get_global @counter : memref<i32>
  return %b : memref<i32>
}

// CHECK-LABEL: @fresh_in_each_run
// CHECK-NEXT: memref<i32>: 5
func.func @fresh_in_each_run() -> memref<i32> {
  %r = memref.get_global @counter : memref<i32>
  return %r : memref<i32>
}

// CHECK-LABEL: @no_initial_value
// CHECK-NEXT: memref<2xi32>: uninitialised uninitialised
func.func @no_initial_value() -> memref<2xi32> {
  %r = memref.get_global @blank : memref<2xi32>
  return %r : memref<2xi32>
}

// CHECK-LABEL: @declaration: unsupported: {{.+}}
func.func @declaration() -> memref<2xi32> {
  %r = memref.get_global @external : memref<2xi32>
  return %r : memref<2xi32>
}

// CHECK-LABEL: @write_to_constant: undefined: {{.+}}
func.func @write_to_constant() -> i32 {
  %c0 = arith.constant 0 : index
  %v = arith.constant 9 : i32
  %m = memref.get_global @table : memref<3x4xi32>
  memref.store %v, %m[%c0, %c0] : memref<3x4xi32>
  return %v : i32
}
