// invalid-ir  affine-loop-fusion
// operand #0 does not dominate this use
//
// After tiling, the pass leaves a use that its value does not dominate. A pass
// must leave valid IR.
//
// passes: --affine-loop-tile=tile-size=8 --affine-loop-fusion
// target: rewrite
// signature: invalid-ir affine-loop-fusion
// features: affine.load

// XFAIL: *
// RUN: mlir-opt %s --affine-loop-tile=tile-size=8 --affine-loop-fusion

func.func @kernel(%arg0: index, %arg1: i8) {
  %alloc = memref.alloc() : memref<1x3x1xi8>
  affine.for %arg2 = 0 to 1 {
  }
  %c0 = arith.constant 0 : index
  affine.for %arg2 = %arg0 to affine_map<()[s0] -> (s0 + 2)>()[%arg0] {
    affine.store %arg1, %alloc[%c0, %arg2, %c0 floordiv 2] : memref<1x3x1xi8>
  }
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c1_i8 = arith.constant 1 : i8
  call @kernel(%c1, %c1_i8) : (index, i8) -> ()
  return
}
