// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @strided
// CHECK-NEXT: i32: 9
func.func @strided() -> i32 {
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i32
  %b = memref.alloc() : memref<2xi32, strided<[3], offset: 1>>
  memref.store %nine, %b[%c1] : memref<2xi32, strided<[3], offset: 1>>
  %r = memref.load %b[%c1] : memref<2xi32, strided<[3], offset: 1>>
  memref.dealloc %b : memref<2xi32, strided<[3], offset: 1>>
  return %r : i32
}
