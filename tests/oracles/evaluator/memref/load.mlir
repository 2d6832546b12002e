// RUN: misfold eval %s | FileCheck %s --match-full-lines

memref.global "private" constant @table : memref<3x4xi32> =
    dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>

// CHECK-LABEL: @row_major
// CHECK-NEXT: i32: 10
func.func @row_major() -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %m = memref.get_global @table : memref<3x4xi32>
  %r = memref.load %m[%c2, %c1] : memref<3x4xi32>
  return %r : i32
}

// CHECK-LABEL: @never_written
// CHECK-NEXT: i32: uninitialised
func.func @never_written() -> i32 {
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<2xi32>
  %r = memref.load %m[%c1] : memref<2xi32>
  return %r : i32
}

// CHECK-LABEL: @past_the_row: undefined: {{.+}}
func.func @past_the_row() -> i32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %m = memref.get_global @table : memref<3x4xi32>
  %r = memref.load %m[%c0, %c4] : memref<3x4xi32>
  return %r : i32
}

// CHECK-LABEL: @negative: undefined: {{.+}}
func.func @negative() -> i32 {
  %cm1 = arith.constant -1 : index
  %c1 = arith.constant 1 : index
  %m = memref.get_global @table : memref<3x4xi32>
  %r = memref.load %m[%c1, %cm1] : memref<3x4xi32>
  return %r : i32
}
