func.func private @tanhf(f32) -> f32

func.func @tanh(%x: f32) -> (f32, f32) {
  %0 = call @tanhf(%x) : (f32) -> f32
  %1 = math.tanh %x : f32
  return %0, %1 : f32, f32
}

func.func @exp(%m: memref<3xf32, strided<[2], offset: 1>>) {
  linalg.exp ins(%m : memref<3xf32, strided<[2], offset: 1>>) outs(%m : memref<3xf32, strided<[2], offset: 1>>)
  return
}

func.func @last(%m: memref<3xf32, strided<[2], offset: 1>>) -> f32 {
  %0 = affine.load %m[2] : memref<3xf32, strided<[2], offset: 1>>
  return %0 : f32
}
