// RUN: misfold eval %s --input '[9, 9, 9, 9]' | FileCheck %s

// A store through a view shows in the bytes of the argument. The stored value
// is 0x3C00, which is 1.0 in f16.
// CHECK: 4xi8{{.*}} 9 9 0 60
func.func @store(%bytes: memref<4xi8>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %bits = llvm.mlir.constant(1.0 : f16) : i16
  %view = memref.view %bytes[%c2][] : memref<4xi8> to memref<1xi16>
  memref.store %bits, %view[%c0] : memref<1xi16>
  return
}
