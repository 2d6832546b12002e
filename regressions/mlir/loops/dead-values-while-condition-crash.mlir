// crash  remove-dead-values / WhileMoveIfDown on scf.while
// died of signal 11 (Segmentation fault)
//
// A constant in a region that never runs is erased, and leaves an scf.condition
// with a null operand. The pass's own canonicalization then follows it. A pass
// must not crash on valid IR.
//
// passes: --remove-dead-values
// target: rewrite
// signature: crash WhileMoveIfDown on scf.while

// XFAIL: *
// RUN: mlir-opt %s --remove-dead-values

func.func @kernel(%arg0: i1, %arg1: memref<1x1xi8>) -> index {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = scf.while (%arg2 = %c0) : (index) -> index {
    %1 = scf.if %arg0 -> (index) {
      %2 = scf.while (%arg3 = %c0) : (index) -> index {
        %false = arith.constant false
        scf.condition(%false) %arg3 : index
      } do {
      ^bb0(%arg3: index):
        %3 = scf.while (%arg4 = %c0) : (index) -> index {
          %false = arith.constant false
          scf.condition(%false) %arg4 : index
        } do {
        ^bb0(%arg4: index):
          %c0_i8 = arith.constant 0 : i8
          memref.store %c0_i8, %arg1[%arg2, %arg3] : memref<1x1xi8>
          scf.yield %arg4 : index
        }
        scf.yield %c1 : index
      }
      scf.yield %arg2 : index
    } else {
      scf.yield %arg2 : index
    }
    scf.condition(%arg0) %1 : index
  } do {
  ^bb0(%arg2: index):
    scf.yield %arg2 : index
  }
  return %0 : index
}
