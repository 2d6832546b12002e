// RUN: misfold eval %s | FileCheck %s --match-full-lines

memref.global "private" constant @table : memref<3x4xi32> =
    dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>

// CHECK-LABEL: @strided
// CHECK-NEXT: memref<2x2xi32, strided<[6, 3], offset: 1>>: 2 5 8 11
func.func @strided() -> memref<2x2xi32, strided<[6, 3], offset: 1>> {
  %m = memref.get_global @table : memref<3x4xi32>
  %s = memref.reinterpret_cast %m to offset: [1], sizes: [4], strides: [3]
      : memref<3x4xi32> to memref<4xi32, strided<[3], offset: 1>>
  %r = memref.expand_shape %s [[0, 1]] output_shape [2, 2]
      : memref<4xi32, strided<[3], offset: 1>> into memref<2x2xi32, strided<[6, 3], offset: 1>>
  return %r : memref<2x2xi32, strided<[6, 3], offset: 1>>
}

// CHECK-LABEL: @dynamic
// CHECK-NEXT: memref<?x?x2xi32> of sizes [3, 2, 2]: 1 2 3 4 5 6 7 8 9 10 11 12
func.func @dynamic() -> memref<?x?x2xi32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %m = memref.get_global @table : memref<3x4xi32>
  %d = memref.cast %m : memref<3x4xi32> to memref<?x?xi32>
  %r = memref.expand_shape %d [[0], [1, 2]] output_shape [%c3, %c2, 2]
      : memref<?x?xi32> into memref<?x?x2xi32>
  return %r : memref<?x?x2xi32>
}

// CHECK-LABEL: @wrong_product: undefined: {{.+}}
func.func @wrong_product() -> memref<?x?x2xi32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %m = memref.get_global @table : memref<3x4xi32>
  %d = memref.cast %m : memref<3x4xi32> to memref<?x?xi32>
  %r = memref.expand_shape %d [[0], [1, 2]] output_shape [%c3, %c1, 2]
      : memref<?x?xi32> into memref<?x?x2xi32>
  return %r : memref<?x?x2xi32>
}

// CHECK-LABEL: @rank_0_aliases
// CHECK-NEXT: memref<i32>: 9
func.func @rank_0_aliases() -> memref<i32> {
  %c0 = arith.constant 0 : index
  %v = arith.constant 9 : i32
  %m = memref.alloc() : memref<i32>
  %e = memref.expand_shape %m [] output_shape [1, 1] : memref<i32> into memref<1x1xi32>
  memref.store %v, %e[%c0, %c0] : memref<1x1xi32>
  return %m : memref<i32>
}
