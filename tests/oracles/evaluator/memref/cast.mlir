// RUN: misfold eval %s | FileCheck %s --match-full-lines

memref.global "private" constant @table : memref<3x4xi32> =
    dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>

// CHECK-LABEL: @round_trip
// CHECK-NEXT: memref<3x4xi32>: 1 2 3 4 5 6 7 8 9 10 11 12
func.func @round_trip() -> memref<3x4xi32> {
  %m = memref.get_global @table : memref<3x4xi32>
  %d = memref.cast %m : memref<3x4xi32> to memref<?x?xi32>
  %r = memref.cast %d : memref<?x?xi32> to memref<3x4xi32>
  return %r : memref<3x4xi32>
}

// CHECK-LABEL: @aliases
// CHECK-NEXT: memref<2xi32>: uninitialised 9
func.func @aliases() -> memref<2xi32> {
  %c1 = arith.constant 1 : index
  %v = arith.constant 9 : i32
  %m = memref.alloc() : memref<2xi32>
  %d = memref.cast %m : memref<2xi32> to memref<?xi32>
  memref.store %v, %d[%c1] : memref<?xi32>
  return %m : memref<2xi32>
}

// CHECK-LABEL: @wrong_size: undefined: {{.+}}
func.func @wrong_size() -> memref<4x3xi32> {
  %m = memref.get_global @table : memref<3x4xi32>
  %d = memref.cast %m : memref<3x4xi32> to memref<?x?xi32>
  %r = memref.cast %d : memref<?x?xi32> to memref<4x3xi32>
  return %r : memref<4x3xi32>
}

// CHECK-LABEL: @wrong_stride: undefined: {{.+}}
func.func @wrong_stride() -> memref<3x4xi32, strided<[5, 1]>> {
  %m = memref.get_global @table : memref<3x4xi32>
  %d = memref.cast %m : memref<3x4xi32> to memref<3x4xi32, strided<[?, ?], offset: ?>>
  %r = memref.cast %d : memref<3x4xi32, strided<[?, ?], offset: ?>> to memref<3x4xi32, strided<[5, 1]>>
  return %r : memref<3x4xi32, strided<[5, 1]>>
}

// CHECK-LABEL: @wrong_offset: undefined: {{.+}}
func.func @wrong_offset() -> memref<3x4xi32, strided<[4, 1], offset: 1>> {
  %m = memref.get_global @table : memref<3x4xi32>
  %d = memref.cast %m : memref<3x4xi32> to memref<3x4xi32, strided<[?, ?], offset: ?>>
  %r = memref.cast %d : memref<3x4xi32, strided<[?, ?], offset: ?>> to memref<3x4xi32, strided<[4, 1], offset: 1>>
  return %r : memref<3x4xi32, strided<[4, 1], offset: 1>>
}
