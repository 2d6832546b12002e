// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @block_and_subgroups
// CHECK-NEXT: memref<2xi32>: 780 39
// CHECK-NEXT: memref<2xi32>: 496 284
// CHECK-NEXT: memref<f32>: 780
func.func @block_and_subgroups() -> (memref<2xi32>, memref<2xi32>, memref<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c40 = arith.constant 40 : index
  %block = memref.alloc() : memref<2xi32>
  %subgroups = memref.alloc() : memref<2xi32>
  %real = memref.alloc() : memref<f32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c40, %sy = %c1, %sz = %c1) {
    %x = arith.index_cast %tx : index to i32
    %y = arith.sitofp %x : i32 to f32
    %sum = gpu.all_reduce add %x uniform {} : (i32) -> i32
    %most = gpu.all_reduce %x {
    ^bb0(%a: i32, %b: i32):
      %c = arith.maxsi %a, %b : i32
      gpu.yield %c : i32
    } : (i32) -> i32
    %part = gpu.subgroup_reduce add %x : (i32) -> i32
    %total = gpu.all_reduce add %y {} : (f32) -> f32
    %subgroup = gpu.subgroup_id : index
    memref.store %sum, %block[%c0] : memref<2xi32>
    memref.store %most, %block[%c1] : memref<2xi32>
    memref.store %part, %subgroups[%subgroup] : memref<2xi32>
    memref.store %total, %real[] : memref<f32>
    gpu.terminator
  }
  return %block, %subgroups, %real : memref<2xi32>, memref<2xi32>, memref<f32>
}

// CHECK-LABEL: @divergent: undefined: gpu.all_reduce: only some of the threads reach this op
func.func @divergent() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %comes = arith.cmpi eq, %tx, %c1 : index
    scf.if %comes {
      %x = gpu.all_reduce and %comes uniform {} : (i1) -> i1
    }
    gpu.terminator
  }
  return
}
