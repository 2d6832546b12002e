// RUN: misfold eval %s | FileCheck %s --match-full-lines

memref.global "private" constant @table : memref<3x4xi32> =
    dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>

// CHECK-LABEL: @dynamic
// CHECK-NEXT: memref<?xi32> of sizes [12]: 1 2 3 4 5 6 7 8 9 10 11 12
func.func @dynamic() -> memref<?xi32> {
  %m = memref.get_global @table : memref<3x4xi32>
  %d = memref.cast %m : memref<3x4xi32> to memref<?x?xi32>
  %r = memref.collapse_shape %d [[0, 1]] : memref<?x?xi32> into memref<?xi32>
  return %r : memref<?xi32>
}

// CHECK-LABEL: @evenly_strided
// CHECK-NEXT: memref<?xi32, strided<[?], offset: ?>> of sizes [4]: 2 4 6 8
func.func @evenly_strided() -> memref<?xi32, strided<[?], offset: ?>> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %m = memref.get_global @table : memref<3x4xi32>
  %s = memref.subview %m[%c0, %c1] [%c2, %c2] [%c1, %c2]
      : memref<3x4xi32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  %r = memref.collapse_shape %s [[0, 1]]
      : memref<?x?xi32, strided<[?, ?], offset: ?>> into memref<?xi32, strided<[?], offset: ?>>
  return %r : memref<?xi32, strided<[?], offset: ?>>
}

// CHECK-LABEL: @unit_inner_dimension
// CHECK-NEXT: memref<?xi32, strided<[?], offset: ?>> of sizes [3]: 2 6 10
func.func @unit_inner_dimension() -> memref<?xi32, strided<[?], offset: ?>> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %m = memref.get_global @table : memref<3x4xi32>
  %s = memref.subview %m[%c0, %c1] [%c3, %c1] [%c1, %c1]
      : memref<3x4xi32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  %r = memref.collapse_shape %s [[0, 1]]
      : memref<?x?xi32, strided<[?, ?], offset: ?>> into memref<?xi32, strided<[?], offset: ?>>
  return %r : memref<?xi32, strided<[?], offset: ?>>
}

// CHECK-LABEL: @not_contiguous: undefined: {{.+}}
func.func @not_contiguous() -> memref<?xi32, strided<[?], offset: ?>> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %m = memref.get_global @table : memref<3x4xi32>
  %s = memref.subview %m[%c0, %c0] [%c2, %c3] [%c1, %c1]
      : memref<3x4xi32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  %r = memref.collapse_shape %s [[0, 1]]
      : memref<?x?xi32, strided<[?, ?], offset: ?>> into memref<?xi32, strided<[?], offset: ?>>
  return %r : memref<?xi32, strided<[?], offset: ?>>
}

// CHECK-LABEL: @rank_0
// CHECK-NEXT: memref<i32, strided<[], offset: 6>>: 7
func.func @rank_0() -> memref<i32, strided<[], offset: 6>> {
  %m = memref.get_global @table : memref<3x4xi32>
  %s = memref.subview %m[1, 2] [1, 1] [1, 1]
      : memref<3x4xi32> to memref<1x1xi32, strided<[4, 1], offset: 6>>
  %r = memref.collapse_shape %s []
      : memref<1x1xi32, strided<[4, 1], offset: 6>> into memref<i32, strided<[], offset: 6>>
  return %r : memref<i32, strided<[], offset: 6>>
}
