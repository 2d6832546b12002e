// RUN: misfold eval %s | FileCheck %s --match-full-lines

func.func private @shuffles(%width: i32) -> (memref<4x3xi32>, memref<3xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %one = arith.constant 1 : i32
  %out = memref.alloc() : memref<4x3xi32>
  %flags = memref.alloc() : memref<3xi1>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c3, %sy = %c1, %sz = %c1) {
    %x = arith.index_cast %tx : index to i32
    %a, %valid = gpu.shuffle xor %x, %one, %width : i32
    %b, %b_valid = gpu.shuffle up %x, %one, %width : i32
    %c, %c_valid = gpu.shuffle down %x, %one, %width : i32
    %d, %d_valid = gpu.shuffle idx %x, %one, %width : i32
    memref.store %a, %out[%c0, %tx] : memref<4x3xi32>
    memref.store %b, %out[%c1, %tx] : memref<4x3xi32>
    memref.store %c, %out[%c2, %tx] : memref<4x3xi32>
    memref.store %d, %out[%c3, %tx] : memref<4x3xi32>
    memref.store %valid, %flags[%tx] : memref<3xi1>
    gpu.terminator
  }
  return %out, %flags : memref<4x3xi32>, memref<3xi1>
}

// CHECK-LABEL: @modes
// CHECK-NEXT: memref<4x3xi32>: 1 0 uninitialised uninitialised 0 1 1 2 uninitialised 1 1 1
// CHECK-NEXT: memref<3xi1>: 1 1 0
func.func @modes() -> (memref<4x3xi32>, memref<3xi1>) {
  %width = arith.constant 3 : i32
  %r:2 = call @shuffles(%width) : (i32) -> (memref<4x3xi32>, memref<3xi1>)
  return %r#0, %r#1 : memref<4x3xi32>, memref<3xi1>
}

// CHECK-LABEL: @too_wide: undefined: gpu.shuffle: {{.+}}
func.func @too_wide() {
  %width = arith.constant 32 : i32
  %r:2 = call @shuffles(%width) : (i32) -> (memref<4x3xi32>, memref<3xi1>)
  return
}

// CHECK-LABEL: @narrow
// CHECK-NEXT: memref<3xi1>: 1 1 0
func.func @narrow() -> memref<3xi1> {
  %width = arith.constant 2 : i32
  %r:2 = call @shuffles(%width) : (i32) -> (memref<4x3xi32>, memref<3xi1>)
  return %r#1 : memref<3xi1>
}
