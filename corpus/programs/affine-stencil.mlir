// Two affine nests, the second of which reads neighbours that the first wrote.

func.func @stencil(%in: memref<3x5xi32>, %out: memref<3x4xi32>) {
  %scale = arith.constant 3 : i32
  %scaled = memref.alloc() : memref<3x5xi32>
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 5 {
      %x = affine.load %in[%i, %j] : memref<3x5xi32>
      %y = arith.muli %x, %scale : i32
      affine.store %y, %scaled[%i, %j] : memref<3x5xi32>
    }
  }
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 4 {
      %left = affine.load %scaled[%i, %j] : memref<3x5xi32>
      %right = affine.load %scaled[%i, %j + 1] : memref<3x5xi32>
      %slope = arith.subi %right, %left : i32
      affine.store %slope, %out[%i, %j] : memref<3x4xi32>
    }
  }
  memref.dealloc %scaled : memref<3x5xi32>
  return
}
