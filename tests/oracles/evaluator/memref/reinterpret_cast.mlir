// RUN: misfold eval %s | FileCheck %s --match-full-lines

memref.global "private" constant @table : memref<3x4xi32> =
    dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>

// CHECK-LABEL: @transposes
// CHECK-NEXT: memref<2x3xi32, strided<[1, 4], offset: 1>>: 2 6 10 3 7 11
func.func @transposes() -> memref<2x3xi32, strided<[1, 4], offset: 1>> {
  %m = memref.get_global @table : memref<3x4xi32>
  %r = memref.reinterpret_cast %m to offset: [1], sizes: [2, 3], strides: [1, 4]
      : memref<3x4xi32> to memref<2x3xi32, strided<[1, 4], offset: 1>>
  return %r : memref<2x3xi32, strided<[1, 4], offset: 1>>
}

// CHECK-LABEL: @dynamic_zero_stride
// CHECK-NEXT: memref<?xi32, strided<[?], offset: ?>> of sizes [3]: 5 5 5
func.func @dynamic_zero_stride() -> memref<?xi32, strided<[?], offset: ?>> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %m = memref.get_global @table : memref<3x4xi32>
  %r = memref.reinterpret_cast %m to offset: [%c4], sizes: [%c3], strides: [%c0]
      : memref<3x4xi32> to memref<?xi32, strided<[?], offset: ?>>
  return %r : memref<?xi32, strided<[?], offset: ?>>
}

// CHECK-LABEL: @backwards
// CHECK-NEXT: memref<3xi32, strided<[-1], offset: 2>>: 3 2 1
func.func @backwards() -> memref<3xi32, strided<[-1], offset: 2>> {
  %m = memref.get_global @table : memref<3x4xi32>
  %r = memref.reinterpret_cast %m to offset: [2], sizes: [3], strides: [-1]
      : memref<3x4xi32> to memref<3xi32, strided<[-1], offset: 2>>
  return %r : memref<3xi32, strided<[-1], offset: 2>>
}

// CHECK-LABEL: @relative_to_the_allocation
// CHECK-NEXT: memref<2xi32>: 1 2
func.func @relative_to_the_allocation() -> memref<2xi32> {
  %m = memref.get_global @table : memref<3x4xi32>
  %s = memref.subview %m[1, 1] [2, 3] [1, 1] : memref<3x4xi32>
      to memref<2x3xi32, strided<[4, 1], offset: 5>>
  %r = memref.reinterpret_cast %s to offset: [0], sizes: [2], strides: [1]
      : memref<2x3xi32, strided<[4, 1], offset: 5>> to memref<2xi32>
  return %r : memref<2xi32>
}

// CHECK-LABEL: @load_past_the_allocation: undefined: {{.+}}
func.func @load_past_the_allocation() -> i32 {
  %c1 = arith.constant 1 : index
  %m = memref.get_global @table : memref<3x4xi32>
  %s = memref.reinterpret_cast %m to offset: [11], sizes: [2], strides: [1]
      : memref<3x4xi32> to memref<2xi32, strided<[1], offset: 11>>
  %r = memref.load %s[%c1] : memref<2xi32, strided<[1], offset: 11>>
  return %r : i32
}
