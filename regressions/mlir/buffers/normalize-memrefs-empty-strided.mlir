// wrong-result  normalize-memrefs on memref.reinterpret_cast
// introduces undefined behaviour: memref.reinterpret_cast: a size is negative
//
// The sizes of a memref are not negative. An empty strided `reinterpret_cast`
// is flattened to a negative size.
//
// passes: --normalize-memrefs
// target: rewrite
// signature: wrong-result normalize-memrefs on memref.reinterpret_cast

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @kernel() -> tensor<0xi32> {
  %alloc = memref.alloc() : memref<1xi32>
  %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [0], sizes: [0], strides: [3] : memref<1xi32> to memref<0xi32, strided<[3]>>
  %generated = tensor.generate  {
  ^bb0(%arg0: index):
    %0 = memref.load %reinterpret_cast[%arg0] : memref<0xi32, strided<[3]>>
    tensor.yield %0 : i32
  } : tensor<0xi32>
  return %generated : tensor<0xi32>
}

func.func @main() -> tensor<0xi32> {
  %0 = call @kernel() : () -> tensor<0xi32>
  return %0 : tensor<0xi32>
}
