// RUN: misfold eval %s | FileCheck %s --match-full-lines

func.func private @escape(%v: i32) -> memref<i32> {
  %m = memref.alloca() : memref<i32>
  memref.store %v, %m[] : memref<i32>
  return %m : memref<i32>
}

// CHECK-LABEL: @dynamic
// CHECK-NEXT: i32: 9
func.func @dynamic() -> i32 {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %v = arith.constant 9 : i32
  %m = memref.alloca(%c3) : memref<?xi32>
  memref.store %v, %m[%c2] : memref<?xi32>
  %r = memref.load %m[%c2] : memref<?xi32>
  return %r : i32
}

// scf.execute_region is not an automatic allocation scope.
// CHECK-LABEL: @outlives_execute_region
// CHECK-NEXT: i32: 9
func.func @outlives_execute_region() -> i32 {
  %v = arith.constant 9 : i32
  %m = scf.execute_region -> memref<i32> {
    %a = memref.alloca() : memref<i32>
    memref.store %v, %a[] : memref<i32>
    scf.yield %a : memref<i32>
  }
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}

// CHECK-LABEL: @use_after_return: undefined: {{.+}}
func.func @use_after_return() -> i32 {
  %v = arith.constant 9 : i32
  %m = call @escape(%v) : (i32) -> memref<i32>
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
