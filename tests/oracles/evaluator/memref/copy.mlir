// RUN: misfold eval %s | FileCheck %s --match-full-lines

memref.global "private" constant @table : memref<3x4xi32> =
    dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>

// CHECK-LABEL: @between_layouts
// CHECK-NEXT: memref<2xi32>: 2 6
func.func @between_layouts() -> memref<2xi32> {
  %m = memref.get_global @table : memref<3x4xi32>
  %s = memref.subview %m[0, 1] [2, 1] [1, 1] : memref<3x4xi32> to memref<2xi32, strided<[4], offset: 1>>
  %r = memref.alloc() : memref<2xi32>
  memref.copy %s, %r : memref<2xi32, strided<[4], offset: 1>> to memref<2xi32>
  return %r : memref<2xi32>
}

// CHECK-LABEL: @does_not_alias
// CHECK-NEXT: memref<2xi32>: 9 uninitialised
func.func @does_not_alias() -> memref<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant 9 : i32
  %m = memref.alloc() : memref<2xi32>
  %n = memref.alloc() : memref<2xi32>
  memref.store %v, %m[%c0] : memref<2xi32>
  memref.copy %m, %n : memref<2xi32> to memref<2xi32>
  memref.store %v, %m[%c1] : memref<2xi32>
  return %n : memref<2xi32>
}

// CHECK-LABEL: @shapes_differ: undefined: {{.+}}
func.func @shapes_differ() -> memref<4x3xi32> {
  %m = memref.get_global @table : memref<3x4xi32>
  %d = memref.cast %m : memref<3x4xi32> to memref<?x?xi32>
  %r = memref.alloc() : memref<4x3xi32>
  memref.copy %d, %r : memref<?x?xi32> to memref<4x3xi32>
  return %r : memref<4x3xi32>
}

// CHECK-LABEL: @into_constant: undefined: {{.+}}
func.func @into_constant() -> memref<3x4xi32> {
  %m = memref.get_global @table : memref<3x4xi32>
  %a = memref.alloc() : memref<3x4xi32>
  memref.copy %a, %m : memref<3x4xi32> to memref<3x4xi32>
  return %m : memref<3x4xi32>
}

// CHECK-LABEL: @from_freed: undefined: {{.+}}
func.func @from_freed() -> memref<2xi32> {
  %m = memref.alloc() : memref<2xi32>
  %n = memref.alloc() : memref<2xi32>
  memref.dealloc %m : memref<2xi32>
  memref.copy %m, %n : memref<2xi32> to memref<2xi32>
  return %n : memref<2xi32>
}

// CHECK-LABEL: @overlapping: undefined: {{.+}} overlap
func.func @overlapping() -> memref<3xi32> {
  %m = memref.alloc() : memref<3xi32>
  %a = memref.subview %m[0] [2] [1] : memref<3xi32> to memref<2xi32, strided<[1]>>
  %b = memref.subview %m[1] [2] [1] : memref<3xi32> to memref<2xi32, strided<[1], offset: 1>>
  memref.copy %a, %b : memref<2xi32, strided<[1]>> to memref<2xi32, strided<[1], offset: 1>>
  return %m : memref<3xi32>
}

// CHECK-LABEL: @interleaved
// CHECK-NEXT: memref<3x4xi32>: 1 1 3 3 5 5 7 7 9 9 11 11
func.func @interleaved() -> memref<3x4xi32> {
  %t = memref.get_global @table : memref<3x4xi32>
  %m = memref.alloc() : memref<3x4xi32>
  memref.copy %t, %m : memref<3x4xi32> to memref<3x4xi32>
  memref.copy %m, %m : memref<3x4xi32> to memref<3x4xi32>
  %a = memref.subview %m[0, 0] [3, 2] [1, 2] : memref<3x4xi32> to memref<3x2xi32, strided<[4, 2]>>
  %b = memref.subview %m[0, 1] [3, 2] [1, 2] : memref<3x4xi32> to memref<3x2xi32, strided<[4, 2], offset: 1>>
  memref.copy %a, %b : memref<3x2xi32, strided<[4, 2]>> to memref<3x2xi32, strided<[4, 2], offset: 1>>
  return %m : memref<3x4xi32>
}
