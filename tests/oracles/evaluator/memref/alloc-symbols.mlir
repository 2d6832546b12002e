// RUN: misfold eval %s | FileCheck %s --match-full-lines

// The symbols are the offset, and then the dynamic strides.
// CHECK-LABEL: @layout
// CHECK-NEXT: index: 3
// CHECK-NEXT: index: 7
// CHECK-NEXT: index: 1
func.func @layout() -> (index, index, index) {
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %buffer = memref.alloc()[%c3, %c7] : memref<2x4xi8, strided<[?, 1], offset: ?>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %buffer
      : memref<2x4xi8, strided<[?, 1], offset: ?>> -> memref<i8>, index, index, index, index, index
  return %offset, %strides#0, %strides#1 : index, index, index
}
