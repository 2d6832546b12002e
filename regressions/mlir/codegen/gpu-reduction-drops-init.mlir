// wrong-result  convert-parallel-loops-to-gpu
// result 0 differs in 1 of 1 elements, first at [0]: expected 1010, got 10
//
// The loop becomes a gpu.all_reduce of its terms alone. The result of
// scf.parallel is defined to include its initial value.
//
// passes: --gpu-map-parallel-loops --convert-parallel-loops-to-gpu
// target: gpu
// signature: wrong-result convert-parallel-loops-to-gpu
// features: elementwise tensor.extract

// REQUIRES: misfold
// XFAIL: *
// RUN: misfold check %s --target=gpu --device=emulated

func.func @main() -> memref<1xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %init = arith.constant 1000 : i32
  %out = memref.alloc() : memref<1xi32>
  scf.parallel (%b) = (%c0) to (%c1) step (%c1) {
    %sum = scf.parallel (%i) = (%c0) to (%c5) step (%c1) init(%init) -> i32 {
      %v = arith.index_cast %i : index to i32
      scf.reduce(%v : i32) {
      ^bb0(%x: i32, %y: i32):
        %z = arith.addi %x, %y : i32
        scf.reduce.return %z : i32
      }
    }
    memref.store %sum, %out[%b] : memref<1xi32>
  }
  return %out : memref<1xi32>
}
