// wrong-result  affine-data-copy-generate on affine.store
// introduces undefined behaviour: affine.store: the buffer has been freed
//
// The local buffer is copied back at the end of the block, after the
// memref.dealloc of the original. A pass must not add a use of a freed buffer.
//
// passes: --affine-data-copy-generate='generate-dma=false fast-mem-space=0'
// target: rewrite
// signature: wrong-result affine-data-copy-generate on affine.store

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --affine-data-copy-generate='generate-dma=false fast-mem-space=0' \
// RUN: | FileCheck %s

// CHECK-LABEL: func.func @kernel
// CHECK: %[[BUFFER:.*]] = memref.alloc()
// CHECK: memref.dealloc %[[BUFFER]] :
// CHECK-NOT: %[[BUFFER]][
// CHECK: return
func.func @kernel() {
  %alloc = memref.alloc() : memref<1x1xindex>
  %c1 = arith.constant 1 : index
  affine.store %c1, %alloc[0, 0] : memref<1x1xindex>
  memref.dealloc %alloc : memref<1x1xindex>
  return
}

func.func @main() {
  call @kernel() : () -> ()
  return
}
