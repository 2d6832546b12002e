// invalid-ir  affine-loop-tile
// operand #0 does not dominate this use
//
// The bound of the inner loop depends on the outer counter, and is used for a
// tile loop that this counter is not defined in. A pass must decline, or leave
// valid IR.
//
// passes: --affine-loop-tile
// target: rewrite
// signature: invalid-ir affine-loop-tile

// XFAIL: *
// RUN: mlir-opt %s --affine-loop-tile

func.func @kernel() {
  %c1 = arith.constant 1 : index
  affine.for %arg0 = 0 to %c1 {
    affine.for %arg1 = 0 to min affine_map<(d0) -> (1, d0 floordiv 2)>(%arg0) {
    }
  }
  return
}

func.func @main() {
  call @kernel() : () -> ()
  return
}
