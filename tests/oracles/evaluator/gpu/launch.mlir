// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @ids
// CHECK-NEXT: memref<2x2x3xindex>: 0 1 2 10 11 12 100 101 102 110 111 112
func.func @ids() -> memref<2x2x3xindex> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %out = memref.alloc() : memref<2x2x3xindex>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c2, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c3, %sy = %c1, %sz = %c2) {
    %x = affine.apply affine_map<(b, z, x) -> (b * 100 + z * 10 + x)>(%by, %tz, %tx)
    memref.store %x, %out[%by, %tz, %tx] : memref<2x2x3xindex>
    gpu.terminator
  }
  return %out : memref<2x2x3xindex>
}

func.func private @store_ids(%blocks: index, %threads: index) -> memref<index> {
  %c1 = arith.constant 1 : index
  %out = memref.alloc() : memref<index>
  memref.store %c1, %out[] : memref<index>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    %id = gpu.global_id x
    memref.store %id, %out[] : memref<index>
    gpu.terminator
  }
  return %out : memref<index>
}

// CHECK-LABEL: @no_blocks
// CHECK-NEXT: memref<index>: 1
func.func @no_blocks() -> memref<index> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %r = call @store_ids(%c0, %c2) : (index, index) -> memref<index>
  return %r : memref<index>
}

// CHECK-LABEL: @blocks_race: undefined: memref.store: races with another thread or iteration
func.func @blocks_race() -> memref<index> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = call @store_ids(%c2, %c1) : (index, index) -> memref<index>
  return %r : memref<index>
}

// CHECK-LABEL: @threads_race: undefined: memref.store: races with another thread or iteration
func.func @threads_race() -> memref<index> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = call @store_ids(%c1, %c2) : (index, index) -> memref<index>
  return %r : memref<index>
}

// CHECK-LABEL: @negative_size: undefined: gpu.launch: a size is negative
func.func @negative_size() -> memref<index> {
  %m1 = arith.constant -1 : index
  %r = call @store_ids(%m1, %m1) : (index, index) -> memref<index>
  return %r : memref<index>
}
