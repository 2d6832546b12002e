// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @updates
// CHECK-NEXT: memref<2x3xi32>: 1 18 3 4 5 6
func.func @updates() -> memref<2x3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i32
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = memref.alloc() : memref<2x3xi32>
  bufferization.materialize_in_destination %t in writable %b
      : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
  %x = memref.generic_atomic_rmw %b[%c0, %c1] : memref<2x3xi32> {
  ^bb0(%old: i32):
    %new = arith.muli %old, %nine : i32
    memref.atomic_yield %new : i32
  }
  return %b : memref<2x3xi32>
}
