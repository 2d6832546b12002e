// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @rank_0
// CHECK-NEXT: index: 0
func.func @rank_0() -> index {
  %m = memref.alloc() : memref<f32>
  %r = memref.rank %m : memref<f32>
  return %r : index
}

// CHECK-LABEL: @matrix
// CHECK-NEXT: index: 2
func.func @matrix() -> index {
  %c0 = arith.constant 0 : index
  %m = memref.alloc(%c0) : memref<?x3xf32>
  %r = memref.rank %m : memref<?x3xf32>
  return %r : index
}
