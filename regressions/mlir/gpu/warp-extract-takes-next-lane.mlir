// wrong-result WarpOpExtractScalar on gpu.warp_execute_on_lane_0
// result 1 differs in 64 of 64 elements, first at [0]: expected -5, got -7
//
// Each lane holds two elements, so element 5 is on lane 2. The distribution rounds
// 5 / 2 up, and takes the element from lane 3.
//
// target: gpu
// signature: wrong-result WarpOpExtractScalar on gpu.warp_execute_on_lane_0
// symptom: wrong-result test-vector-warp-distribute to compiled-code
// features: bufferization.to_buffer gpu.launch gpu.warp_execute_on_lane_0 memref.alloc memref.load vector.broadcast vector.extract vector.reduction vector.transfer_read vector.transfer_write

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=gpu --device=emulated

func.func @kernel(%in: memref<64xi32>, %out: memref<64xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %zero = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%lane, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    gpu.warp_execute_on_lane_0(%lane)[32] {
      %row = vector.transfer_read %in[%c0], %zero {in_bounds = [true]} : memref<64xi32>, vector<64xi32>
      %fifth = vector.extract %row[5] : i32 from vector<64xi32>
      %all = vector.broadcast %fifth : i32 to vector<64xi32>
      %new = arith.subi %row, %all : vector<64xi32>
      vector.transfer_write %new, %out[%c0] {in_bounds = [true]} : vector<64xi32>, memref<64xi32>
    }
    gpu.terminator
  }
  return
}
