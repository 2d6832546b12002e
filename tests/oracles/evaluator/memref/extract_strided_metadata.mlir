// RUN: misfold eval %s | FileCheck %s --match-full-lines

memref.global "private" constant @table : memref<3x4xi32> =
    dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>

// CHECK-LABEL: @of_subview
// CHECK-NEXT: memref<i32>: 1
// CHECK-NEXT: index: 5
// CHECK-NEXT: index: 2
// CHECK-NEXT: index: 3
// CHECK-NEXT: index: 4
// CHECK-NEXT: index: 1
func.func @of_subview() -> (memref<i32>, index, index, index, index, index) {
  %m = memref.get_global @table : memref<3x4xi32>
  %s = memref.subview %m[1, 1] [2, 3] [1, 1] : memref<3x4xi32>
      to memref<2x3xi32, strided<[4, 1], offset: 5>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %s
      : memref<2x3xi32, strided<[4, 1], offset: 5>> -> memref<i32>, index, index, index, index, index
  return %base, %offset, %sizes#0, %sizes#1, %strides#0, %strides#1 : memref<i32>, index, index, index, index, index
}

// Only the result type tells which unit dimension was dropped.
// CHECK-LABEL: @keeps_the_outer_stride
// CHECK-NEXT: index: 4
func.func @keeps_the_outer_stride() -> index {
  %m = memref.get_global @table : memref<3x4xi32>
  %s = memref.subview %m[1, 2] [1, 1] [1, 1] : memref<3x4xi32> to memref<1xi32, strided<[4], offset: 6>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %s
      : memref<1xi32, strided<[4], offset: 6>> -> memref<i32>, index, index, index
  return %stride : index
}

// CHECK-LABEL: @keeps_the_inner_stride
// CHECK-NEXT: index: 1
func.func @keeps_the_inner_stride() -> index {
  %m = memref.get_global @table : memref<3x4xi32>
  %s = memref.subview %m[1, 2] [1, 1] [1, 1] : memref<3x4xi32> to memref<1xi32, strided<[1], offset: 6>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %s
      : memref<1xi32, strided<[1], offset: 6>> -> memref<i32>, index, index, index
  return %stride : index
}

// CHECK-LABEL: @base_frees_the_allocation
// CHECK-NEXT: i32: 9
func.func @base_frees_the_allocation() -> i32 {
  %v = arith.constant 9 : i32
  %m = memref.alloc() : memref<2xi32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m
      : memref<2xi32> -> memref<i32>, index, index, index
  memref.dealloc %base : memref<i32>
  return %v : i32
}
