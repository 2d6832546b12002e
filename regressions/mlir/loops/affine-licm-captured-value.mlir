// invalid-ir  affine-loop-invariant-code-motion
// operand #0 does not dominate this use
//
// An op is hoisted out of an affine.for although its region uses a value that
// the loop carries. Only the op's own operands are checked for being invariant.
//
// passes: --affine-loop-invariant-code-motion
// target: rewrite
// signature: invalid-ir affine-loop-invariant-code-motion
// features: affine.for elementwise reduction scf.for scf.if scf.index_switch tensor.extract tensor.insert_slice tensor.pad vector.transfer_read vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --affine-loop-invariant-code-motion

func.func @kernel() -> index {
  %c0 = arith.constant 0 : index
  %0 = affine.for %arg0 = 0 to %c0 iter_args(%arg1 = %c0) -> (index) {
    %1 = scf.execute_region -> index {
      scf.yield %arg1 : index
    }
    affine.yield %1 : index
  }
  return %0 : index
}

func.func @main() -> index {
  %0 = call @kernel() : () -> index
  return %0 : index
}
