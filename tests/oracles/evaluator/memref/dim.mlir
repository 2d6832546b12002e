// RUN: misfold eval %s | FileCheck %s --match-full-lines

memref.global "private" constant @table : memref<3x4xi32> =
    dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>

// CHECK-LABEL: @dynamic
// CHECK-NEXT: index: 4
func.func @dynamic() -> index {
  %c1 = arith.constant 1 : index
  %m = memref.get_global @table : memref<3x4xi32>
  %d = memref.cast %m : memref<3x4xi32> to memref<?x?xi32>
  %r = memref.dim %d, %c1 : memref<?x?xi32>
  return %r : index
}

// CHECK-LABEL: @out_of_bounds: undefined: {{.+}}
func.func @out_of_bounds() -> index {
  %c2 = arith.constant 2 : index
  %m = memref.get_global @table : memref<3x4xi32>
  %d = memref.cast %m : memref<3x4xi32> to memref<?x?xi32>
  %r = memref.dim %d, %c2 : memref<?x?xi32>
  return %r : index
}
