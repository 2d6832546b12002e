// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @grows
// CHECK-NEXT: memref<2xi32>: 9 uninitialised
func.func @grows() -> memref<2xi32> {
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9 : i32
  %b = memref.alloc() : memref<1xi32>
  memref.store %nine, %b[%c0] : memref<1xi32>
  %r = memref.realloc %b : memref<1xi32> to memref<2xi32>
  return %r : memref<2xi32>
}

// CHECK-LABEL: @frees: undefined: {{.+}}
func.func @frees() -> memref<2xi32> {
  %c1 = arith.constant 1 : index
  %r = memref.alloc() : memref<2xi32>
  %b = memref.realloc %r(%c1) : memref<2xi32> to memref<?xi32>
  return %r : memref<2xi32>
}
