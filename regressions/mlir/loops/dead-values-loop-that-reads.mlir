// invalid-ir  remove-dead-values
// a value that has been erased is still used, by scf.for
//
// A loop with no results only reads memory. Its bounds are erased as dead, and
// the loop stays. A pass must leave valid IR.
//
// passes: --remove-dead-values=canonicalize=false
// target: rewrite
// signature: invalid-ir remove-dead-values
// features: elementwise scf.if scf.parallel tensor.extract

// XFAIL: *
// RUN: mlir-opt %s --remove-dead-values=canonicalize=false

func.func @kernel() {
  %alloc = memref.alloc() : memref<1x1x1xi16>
  %c0 = arith.constant 0 : index
  %c1_i16 = arith.constant 1 : i16
  %c1 = arith.constant 1 : index
  scf.for %arg0 = %c0 to %c1 step %c1 {
    %0 = vector.transfer_read %alloc[%c0, %c0, %c0], %c1_i16 {in_bounds = [true], permutation_map = affine_map<(d0, d1, d2) -> (0)>} : memref<1x1x1xi16>, vector<1xi16>
  }
  return
}

func.func @main() {
  call @kernel() : () -> ()
  return
}
