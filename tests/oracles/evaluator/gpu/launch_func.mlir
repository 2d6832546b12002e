// RUN: misfold eval %s | FileCheck %s --match-full-lines

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @last(%out: memref<8xindex>) kernel
        attributes {known_block_size = array<i32: 7, 5, 1>} {
      %x = gpu.thread_id x
      %y = gpu.thread_id y upper_bound 5
      %block = gpu.block_id z
      %size = gpu.block_dim y upper_bound 5
      %grid = gpu.grid_dim z
      %lane = gpu.lane_id
      %subgroup = gpu.subgroup_id : index
      %width = gpu.subgroup_size : index
      %all = tensor.from_elements %x, %y, %block, %size, %grid, %lane, %subgroup, %width
          : tensor<8xindex>
      %sum = affine.apply affine_map<(x, y, b) -> (x + y + b)>(%x, %y, %block)
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c8 = arith.constant 8 : index
      %c12 = arith.constant 12 : index
      %is_last = arith.cmpi eq, %sum, %c12 : index
      scf.if %is_last {
        scf.for %i = %c0 to %c8 step %c1 {
          %value = tensor.extract %all[%i] : tensor<8xindex>
          memref.store %value, %out[%i] : memref<8xindex>
        }
      }
      gpu.return
    }
  }

  func.func private @launch(%x: index) -> memref<8xindex> {
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c5 = arith.constant 5 : index
    %out = memref.alloc() : memref<8xindex>
    gpu.launch_func @kernels::@last blocks in (%c1, %c1, %c3) threads in (%x, %c5, %c1)
        args(%out : memref<8xindex>)
    return %out : memref<8xindex>
  }

  // CHECK-LABEL: @last_thread
  // CHECK-NEXT: memref<8xindex>: 6 4 2 5 3 2 1 32
  func.func @last_thread() -> memref<8xindex> {
    %c7 = arith.constant 7 : index
    %r = call @launch(%c7) : (index) -> memref<8xindex>
    return %r : memref<8xindex>
  }

  // CHECK-LABEL: @other_size: undefined: gpu.launch_func: {{.*}}known_block_size
  func.func @other_size() -> memref<8xindex> {
    %c6 = arith.constant 6 : index
    %r = call @launch(%c6) : (index) -> memref<8xindex>
    return %r : memref<8xindex>
  }
}
