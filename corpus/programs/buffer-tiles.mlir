// A bufferized matvec that copies each band of rows into a scratch buffer.

func.func @bands(%a: memref<4x3xf32>, %x: memref<3xf32>, %y: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %scratch = memref.alloc() : memref<2x3xf32>
  scf.for %i = %c0 to %c4 step %c2 {
    %band = memref.subview %a[%i, 0] [2, 3] [1, 1] : memref<4x3xf32> to memref<2x3xf32, strided<[3, 1], offset: ?>>
    %out = memref.subview %y[%i] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: ?>>
    memref.copy %band, %scratch : memref<2x3xf32, strided<[3, 1], offset: ?>> to memref<2x3xf32>
    linalg.fill ins(%zero : f32) outs(%out : memref<2xf32, strided<[1], offset: ?>>)
    linalg.matvec ins(%scratch, %x : memref<2x3xf32>, memref<3xf32>) outs(%out : memref<2xf32, strided<[1], offset: ?>>)
  }
  memref.dealloc %scratch : memref<2x3xf32>
  return
}
