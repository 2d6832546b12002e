// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @rank_0
// CHECK-NEXT: memref<f32>: uninitialised
func.func @rank_0() -> memref<f32> {
  %r = memref.alloc() : memref<f32>
  return %r : memref<f32>
}

// CHECK-LABEL: @dynamic
// CHECK-NEXT: memref<1x?xi8> of sizes [1, 2]: uninitialised uninitialised
func.func @dynamic() -> memref<1x?xi8> {
  %c2 = arith.constant 2 : index
  %r = memref.alloc(%c2) {alignment = 64} : memref<1x?xi8>
  return %r : memref<1x?xi8>
}

// CHECK-LABEL: @empty
// CHECK-NEXT: memref<?xi8> of sizes [0]:
func.func @empty() -> memref<?xi8> {
  %c0 = arith.constant 0 : index
  %r = memref.alloc(%c0) : memref<?xi8>
  return %r : memref<?xi8>
}

// CHECK-LABEL: @negative_size: undefined: {{.+}}
func.func @negative_size() -> memref<?xi8> {
  %cm1 = arith.constant -1 : index
  %r = memref.alloc(%cm1) : memref<?xi8>
  return %r : memref<?xi8>
}

// CHECK-LABEL: @distinct
// CHECK-NEXT: memref<2xi32>: 9 uninitialised
// CHECK-NEXT: memref<2xi32>: uninitialised uninitialised
func.func @distinct() -> (memref<2xi32>, memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %v = arith.constant 9 : i32
  %m = memref.alloc() : memref<2xi32>
  %n = memref.alloc() : memref<2xi32>
  memref.store %v, %m[%c0] : memref<2xi32>
  return %m, %n : memref<2xi32>, memref<2xi32>
}
