// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @change_nothing
// CHECK-NEXT: memref<2x3xi32, 1>: 1 2 3 4 5 6
func.func @change_nothing() -> memref<2x3xi32, 1> {
  %c3 = arith.constant 3 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = memref.alloc() : memref<2x3xi32>
  bufferization.materialize_in_destination %t in writable %b
      : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
  memref.prefetch %b[%c3, %c3], read, locality<1>, data : memref<2x3xi32>
  %a = memref.assume_alignment %b, 4 : memref<2x3xi32>
  %r = memref.memory_space_cast %a : memref<2x3xi32> to memref<2x3xi32, 1>
  return %r : memref<2x3xi32, 1>
}
