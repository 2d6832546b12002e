// RUN: misfold eval %s --function rows_and_columns --input 0 | FileCheck %s --check-prefix=BLOCKS
// RUN: misfold eval %s --function gathers --input 0 --input '[10, 20]' | FileCheck %s --check-prefix=GATHERS
// RUN: not misfold eval %s --function racing --input 0 | FileCheck %s --check-prefix=RACING

// The lanes take the blocks of a result in row-major order.
// BLOCKS: vector<1x2xi32>: 0 1 2 3 4 5 6 7
// BLOCKS: i32: 7 7 7 7
func.func @rows_and_columns(%lane: index) -> (vector<1x2xi32>, i32) {
  %r:2 = gpu.warp_execute_on_lane_0(%lane)[4] -> (vector<1x2xi32>, i32) {
    %all = arith.constant dense<[[0, 1, 2, 3], [4, 5, 6, 7]]> : vector<2x4xi32>
    %last = vector.extract %all[1, 3] : i32 from vector<2x4xi32>
    gpu.yield %all, %last : vector<2x4xi32>, i32
  }
  return %r#0, %r#1 : vector<1x2xi32>, i32
}

// Each lane's copy of a distributed argument has the lane's id added.
// GATHERS: vector<4xi32>: 10 20 11 21 10 20 11 21
func.func @gathers(%lane: index, %own: vector<2xi32>) -> vector<4xi32> {
  %r = gpu.warp_execute_on_lane_0(%lane)[2] args(%own : vector<2xi32>) -> (vector<4xi32>) {
  ^bb0(%all: vector<4xi32>):
    gpu.yield %all : vector<4xi32>
  }
  return %r : vector<4xi32>
}

// RACING: inconclusive: memref.store: races with another lane
memref.global @cell : memref<index> = dense<9>
func.func @racing(%lane: index) {
  gpu.warp_execute_on_lane_0(%lane)[2] {
  }
  %cell = memref.get_global @cell : memref<index>
  memref.store %lane, %cell[] : memref<index>
  return
}
