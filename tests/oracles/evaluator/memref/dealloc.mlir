// RUN: misfold eval %s | FileCheck %s --match-full-lines

memref.global "private" @global : memref<2xi32> = dense<1>

// CHECK-LABEL: @loaded_value_survives
// CHECK-NEXT: i32: 9
func.func @loaded_value_survives() -> i32 {
  %c0 = arith.constant 0 : index
  %v = arith.constant 9 : i32
  %m = memref.alloc() : memref<2xi32>
  memref.store %v, %m[%c0] : memref<2xi32>
  %r = memref.load %m[%c0] : memref<2xi32>
  memref.dealloc %m : memref<2xi32>
  return %r : i32
}

// CHECK-LABEL: @load_after_free: undefined: {{.+}}
func.func @load_after_free() -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<2xi32>
  memref.dealloc %m : memref<2xi32>
  %r = memref.load %m[%c0] : memref<2xi32>
  return %r : i32
}

// CHECK-LABEL: @store_after_free: undefined: {{.+}}
func.func @store_after_free() -> i32 {
  %c0 = arith.constant 0 : index
  %v = arith.constant 9 : i32
  %m = memref.alloc() : memref<2xi32>
  memref.dealloc %m : memref<2xi32>
  memref.store %v, %m[%c0] : memref<2xi32>
  return %v : i32
}

// CHECK-LABEL: @view_after_free: undefined: {{.+}}
func.func @view_after_free() -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<2xi32>
  %d = memref.cast %m : memref<2xi32> to memref<?xi32>
  memref.dealloc %m : memref<2xi32>
  %r = memref.load %d[%c0] : memref<?xi32>
  return %r : i32
}

// CHECK-LABEL: @returned_after_free: undefined: {{.+}}
func.func @returned_after_free() -> memref<2xi32> {
  %m = memref.alloc() : memref<2xi32>
  memref.dealloc %m : memref<2xi32>
  return %m : memref<2xi32>
}

// CHECK-LABEL: @double_free: undefined: {{.+}}
func.func @double_free() -> i32 {
  %v = arith.constant 9 : i32
  %m = memref.alloc() : memref<2xi32>
  memref.dealloc %m : memref<2xi32>
  memref.dealloc %m : memref<2xi32>
  return %v : i32
}

// CHECK-LABEL: @of_alloca: undefined: {{.+}}
func.func @of_alloca() -> i32 {
  %v = arith.constant 9 : i32
  %m = memref.alloca() : memref<2xi32>
  memref.dealloc %m : memref<2xi32>
  return %v : i32
}

// CHECK-LABEL: @of_global: undefined: {{.+}}
func.func @of_global() -> i32 {
  %v = arith.constant 9 : i32
  %m = memref.get_global @global : memref<2xi32>
  memref.dealloc %m : memref<2xi32>
  return %v : i32
}

// CHECK-LABEL: @of_subview: undefined: {{.+}}
func.func @of_subview() -> i32 {
  %v = arith.constant 9 : i32
  %m = memref.alloc() : memref<2xi32>
  %s = memref.subview %m[1] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1], offset: 1>>
  memref.dealloc %s : memref<1xi32, strided<[1], offset: 1>>
  return %v : i32
}
