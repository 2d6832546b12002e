// crash  expand-strided-metadata / ExtractStridedMetadataOpSubviewFolder on memref.extract_strided_metadata
// died of signal 6 (Aborted): LLVM ERROR: out of memory Allocation failed
//
// A rank-reducing subview with a stride on a dimension of size 1 is valid, but
// which dimensions it drops is not found. A pass must not crash on valid IR.
//
// passes: --expand-strided-metadata
// target: rewrite
// signature: crash ExtractStridedMetadataOpSubviewFolder on memref.extract_strided_metadata

// XFAIL: *
// RUN: mlir-opt %s --expand-strided-metadata

func.func @kernel() -> memref<i32, strided<[]>> {
  %alloc = memref.alloc() : memref<1x1xi32>
  %subview = memref.subview %alloc[0, 0] [1, 1] [1, 1] : memref<1x1xi32> to memref<1x1xi32, strided<[1, 1]>>
  %subview_0 = memref.subview %subview[0, 0] [1, 1] [2, 1] : memref<1x1xi32, strided<[1, 1]>> to memref<1xi32, strided<[2]>>
  %subview_1 = memref.subview %subview_0[0] [1] [1] : memref<1xi32, strided<[2]>> to memref<i32, strided<[]>>
  return %subview_1 : memref<i32, strided<[]>>
}

func.func @main() -> memref<i32> {
  %0 = call @kernel() : () -> memref<i32, strided<[]>>
  %alloc = memref.alloc() : memref<i32>
  memref.copy %0, %alloc : memref<i32, strided<[]>> to memref<i32>
  return %alloc : memref<i32>
}
