// RUN: misfold eval %s | FileCheck %s --match-full-lines

memref.global "private" constant @table : memref<3x4xi32> =
    dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>

// CHECK-LABEL: @strided
// CHECK-NEXT: memref<2x2xi32, strided<[8, 2], offset: 1>>: 2 4 10 12
func.func @strided() -> memref<2x2xi32, strided<[8, 2], offset: 1>> {
  %m = memref.get_global @table : memref<3x4xi32>
  %r = memref.subview %m[0, 1] [2, 2] [2, 2] : memref<3x4xi32>
      to memref<2x2xi32, strided<[8, 2], offset: 1>>
  return %r : memref<2x2xi32, strided<[8, 2], offset: 1>>
}

// CHECK-LABEL: @dynamic
// CHECK-NEXT: memref<?x2xi32, strided<[4, ?], offset: ?>> of sizes [2, 2]: 5 8 9 12
func.func @dynamic() -> memref<?x2xi32, strided<[4, ?], offset: ?>> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %m = memref.get_global @table : memref<3x4xi32>
  %r = memref.subview %m[%c1, 0] [%c2, 2] [1, %c3] : memref<3x4xi32>
      to memref<?x2xi32, strided<[4, ?], offset: ?>>
  return %r : memref<?x2xi32, strided<[4, ?], offset: ?>>
}

// CHECK-LABEL: @column
// CHECK-NEXT: memref<3xi32, strided<[4], offset: 2>>: 3 7 11
func.func @column() -> memref<3xi32, strided<[4], offset: 2>> {
  %m = memref.get_global @table : memref<3x4xi32>
  %r = memref.subview %m[0, 2] [3, 1] [1, 1] : memref<3x4xi32>
      to memref<3xi32, strided<[4], offset: 2>>
  return %r : memref<3xi32, strided<[4], offset: 2>>
}

// CHECK-LABEL: @rank_0
// CHECK-NEXT: memref<i32, strided<[], offset: 9>>: 10
func.func @rank_0() -> memref<i32, strided<[], offset: 9>> {
  %m = memref.get_global @table : memref<3x4xi32>
  %r = memref.subview %m[2, 1] [1, 1] [1, 1] : memref<3x4xi32>
      to memref<i32, strided<[], offset: 9>>
  return %r : memref<i32, strided<[], offset: 9>>
}

// CHECK-LABEL: @empty
// CHECK-NEXT: memref<?x4xi32, strided<[4, 1], offset: 4>> of sizes [0, 4]:
func.func @empty() -> memref<?x4xi32, strided<[4, 1], offset: 4>> {
  %c0 = arith.constant 0 : index
  %m = memref.get_global @table : memref<3x4xi32>
  %r = memref.subview %m[1, 0] [%c0, 4] [1, 1] : memref<3x4xi32>
      to memref<?x4xi32, strided<[4, 1], offset: 4>>
  return %r : memref<?x4xi32, strided<[4, 1], offset: 4>>
}

// CHECK-LABEL: @composes
// CHECK-NEXT: memref<2xi32, strided<[2], offset: 9>>: 10 12
func.func @composes() -> memref<2xi32, strided<[2], offset: 9>> {
  %m = memref.get_global @table : memref<3x4xi32>
  %s = memref.subview %m[1, 1] [2, 3] [1, 1] : memref<3x4xi32>
      to memref<2x3xi32, strided<[4, 1], offset: 5>>
  %r = memref.subview %s[1, 0] [1, 2] [1, 2] : memref<2x3xi32, strided<[4, 1], offset: 5>>
      to memref<2xi32, strided<[2], offset: 9>>
  return %r : memref<2xi32, strided<[2], offset: 9>>
}

// CHECK-LABEL: @aliases
// CHECK-NEXT: memref<2xi32>: uninitialised 9
func.func @aliases() -> memref<2xi32> {
  %c0 = arith.constant 0 : index
  %v = arith.constant 9 : i32
  %m = memref.alloc() : memref<2xi32>
  %s = memref.subview %m[1] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1], offset: 1>>
  memref.store %v, %s[%c0] : memref<1xi32, strided<[1], offset: 1>>
  return %m : memref<2xi32>
}

// CHECK-LABEL: @out_of_bounds: undefined: {{.+}}
func.func @out_of_bounds() -> memref<1x2xi32, strided<[4, 1], offset: ?>> {
  %c3 = arith.constant 3 : index
  %m = memref.get_global @table : memref<3x4xi32>
  %r = memref.subview %m[0, %c3] [1, 2] [1, 1] : memref<3x4xi32>
      to memref<1x2xi32, strided<[4, 1], offset: ?>>
  return %r : memref<1x2xi32, strided<[4, 1], offset: ?>>
}

// CHECK-LABEL: @load_outside_the_view: undefined: {{.+}}
func.func @load_outside_the_view() -> i32 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %m = memref.get_global @table : memref<3x4xi32>
  %s = memref.subview %m[1, 1] [2, 3] [1, 1] : memref<3x4xi32>
      to memref<2x3xi32, strided<[4, 1], offset: 5>>
  %r = memref.load %s[%c0, %c3] : memref<2x3xi32, strided<[4, 1], offset: 5>>
  return %r : i32
}
