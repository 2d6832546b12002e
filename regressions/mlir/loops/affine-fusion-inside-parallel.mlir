// crash  affine-loop-fusion
// died of signal 11 (Segmentation fault)
//
// Two loops inside an `affine.parallel` read one buffer. A pass must not crash
// on valid IR.
//
// passes: --affine-loop-fusion
// target: rewrite
// signature: crash affine-loop-fusion

// XFAIL: *
// RUN: mlir-opt %s --affine-loop-fusion

memref.global "private" constant @input : memref<3x3xi8> = dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]>

func.func @kernel(%arg0: index, %arg1: index, %arg2: memref<3x3xi8>, %arg3: i8) {
  %c-3 = arith.constant -3 : index
  affine.parallel (%arg4, %arg5) = (symbol(%c-3), 0) to (6, symbol(%arg1)) step (3, 1) {
    %0 = affine.for %arg6 = 0 to affine_map<()[s0] -> ((s0 floordiv 4) * 4)>()[%arg0] step 4 iter_args(%arg7 = %arg3) -> (i8) {
      %2 = affine.load %arg2[%arg4 floordiv 3 + 1, %arg5] : memref<3x3xi8>
      affine.yield %2 : i8
    }
    %1 = affine.for %arg6 = affine_map<()[s0] -> ((s0 floordiv 4) * 4)>()[%arg0] to %arg0 iter_args(%arg7 = %0) -> (i8) {
      %2 = affine.load %arg2[%arg4 floordiv 3 + 1, %arg5] : memref<3x3xi8>
      affine.yield %2 : i8
    }
    affine.store %1, %arg2[%arg4 floordiv 3 + 1, %arg5] : memref<3x3xi8>
  }
  return
}

func.func @main() -> memref<3x3xi8> {
  %c1 = arith.constant 1 : index
  %c1_0 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<3x3xi8>
  %0 = memref.get_global @input : memref<3x3xi8>
  memref.copy %0, %alloc : memref<3x3xi8> to memref<3x3xi8>
  %c1_i8 = arith.constant 1 : i8
  call @kernel(%c1, %c1_0, %alloc, %c1_i8) : (index, index, memref<3x3xi8>, i8) -> ()
  return %alloc : memref<3x3xi8>
}
