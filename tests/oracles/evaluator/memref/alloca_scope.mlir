// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @yields
// CHECK-NEXT: i32: 9
func.func @yields() -> i32 {
  %nine = arith.constant 9 : i32
  %r = memref.alloca_scope -> i32 {
    memref.alloca_scope.return %nine : i32
  }
  return %r : i32
}

// CHECK-LABEL: @frees: undefined: {{.+}}
func.func @frees() -> memref<i32> {
  %r = memref.alloca_scope -> memref<i32> {
    %b = memref.alloca() : memref<i32>
    memref.alloca_scope.return %b : memref<i32>
  }
  return %r : memref<i32>
}
