// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @clone
// CHECK-NEXT: memref<2x3xi32>: 1 2 3 4 5 6
func.func @clone() -> memref<2x3xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = memref.alloc() : memref<2x3xi32>
  bufferization.materialize_in_destination %t in writable %b
      : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
  %r = bufferization.clone %b : memref<2x3xi32> to memref<2x3xi32>
  return %r : memref<2x3xi32>
}

// CHECK-LABEL: @retained
// CHECK-NEXT: i1: 1
// CHECK-NEXT: i32: 1
func.func @retained() -> (i1, i32) {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = memref.alloc() : memref<2x3xi32>
  bufferization.materialize_in_destination %t in writable %b
      : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
  %true = arith.constant true
  %r0 = bufferization.dealloc (%b : memref<2x3xi32>) if (%true)
      retain (%b : memref<2x3xi32>)
  %r1 = memref.load %b[%c0, %c0] : memref<2x3xi32>
  return %r0, %r1 : i1, i32
}

// CHECK-LABEL: @freed_once
// CHECK-NEXT: i32: 9
func.func @freed_once() -> i32 {
  %nine = arith.constant 9 : i32
  %b = memref.alloc() : memref<i32>
  %true = arith.constant true
  bufferization.dealloc (%b, %b : memref<i32>, memref<i32>) if (%true, %true)
  return %nine : i32
}

// CHECK-LABEL: @freed: undefined: {{.+}}
func.func @freed() -> memref<i32> {
  %r = memref.alloc() : memref<i32>
  %true = arith.constant true
  bufferization.dealloc (%r : memref<i32>) if (%true)
  return %r : memref<i32>
}
