// Sums pairs from a strided view of a reshaped buffer, in a parallel loop.

func.func @pairs(%flat: memref<24xi32>, %out: memref<3x2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %cube = memref.expand_shape %flat [[0, 1, 2]] output_shape [2, 3, 4] : memref<24xi32> into memref<2x3x4xi32>
  %plane = memref.subview %cube[1, 0, 0] [1, 3, 4] [1, 1, 1] : memref<2x3x4xi32> to memref<3x4xi32, strided<[4, 1], offset: 12>>
  %odd = memref.subview %plane[0, 1] [3, 2] [1, 2] : memref<3x4xi32, strided<[4, 1], offset: 12>> to memref<3x2xi32, strided<[4, 2], offset: 13>>
  %rows = memref.collapse_shape %cube [[0, 1], [2]] : memref<2x3x4xi32> into memref<6x4xi32>
  scf.parallel (%i, %j) = (%c0, %c0) to (%c3, %c2) step (%c1, %c1) {
    %a = memref.load %odd[%i, %j] : memref<3x2xi32, strided<[4, 2], offset: 13>>
    %b = memref.load %rows[%i, %j] : memref<6x4xi32>
    %sum = arith.addi %a, %b : i32
    memref.store %sum, %out[%i, %j] : memref<3x2xi32>
    scf.reduce
  }
  return
}
