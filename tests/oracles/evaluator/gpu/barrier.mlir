// RUN: misfold eval %s | FileCheck %s --match-full-lines

// Reverses the threads' numbers through workgroup memory, in each of two blocks.
// The first `comers` threads reach the barrier.
func.func private @reverse(%comers: index) -> memref<2x3xindex> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %out = memref.alloc() : memref<2x3xindex>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c3, %sy = %c1, %sz = %c1)
             workgroup(%shared : memref<3xindex, #gpu.address_space<workgroup>>)
             private(%own : memref<index, #gpu.address_space<private>>) {
    %id = gpu.global_id x
    %other = arith.subi %c2, %tx : index
    memref.store %id, %shared[%tx] : memref<3xindex, #gpu.address_space<workgroup>>
    memref.store %other, %own[] : memref<index, #gpu.address_space<private>>
    %comes = arith.cmpi slt, %tx, %comers : index
    scf.if %comes {
      gpu.barrier
    }
    %at = memref.load %own[] : memref<index, #gpu.address_space<private>>
    %x = memref.load %shared[%at] : memref<3xindex, #gpu.address_space<workgroup>>
    memref.store %x, %out[%bx, %tx] : memref<2x3xindex>
    gpu.terminator
  }
  return %out : memref<2x3xindex>
}

// CHECK-LABEL: @all
// CHECK-NEXT: memref<2x3xindex>: 2 1 0 5 4 3
func.func @all() -> memref<2x3xindex> {
  %n = arith.constant 3 : index
  %r = call @reverse(%n) : (index) -> memref<2x3xindex>
  return %r : memref<2x3xindex>
}

// CHECK-LABEL: @none: undefined: memref.store: races with another thread or iteration
func.func @none() -> memref<2x3xindex> {
  %n = arith.constant 0 : index
  %r = call @reverse(%n) : (index) -> memref<2x3xindex>
  return %r : memref<2x3xindex>
}

// CHECK-LABEL: @some: undefined: gpu.barrier: only some of the block's threads reach this op
func.func @some() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %comes = arith.cmpi eq, %tx, %c1 : index
    scf.if %comes {
      gpu.barrier
    }
    gpu.terminator
  }
  return
}
