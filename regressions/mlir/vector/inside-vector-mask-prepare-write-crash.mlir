// crash  transform-interpreter / PrepareTransferWriteConversion on vector.transfer_write
// died of signal 11 (Segmentation fault)
//
// A write is lowered inside its vector.mask, and the pass crashes. The region
// of a vector.mask may hold only the one maskable op, and a pattern must leave
// valid IR.
//
// passes: --transform-interpreter=entry-point=vector_transfer_to_scf
// target: rewrite
// signature: crash PrepareTransferWriteConversion on vector.transfer_write
// symptom: invalid-ir PrepareTransferWriteConversion on vector.transfer_write
// features: scalable

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vector_transfer_to_scf \
// RUN:   --symbol-dce

func.func @kernel(%arg0: vector<1x1xi32>) {
  %alloc = memref.alloc() : memref<1x1xi32>
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %cst = arith.constant dense<1> : vector<1x1xi32>
  %cst_0 = arith.constant dense<0> : vector<1x1xi32>
  %0 = arith.cmpi ne, %cst, %cst_0 : vector<1x1xi32>
  vector.mask %0 { vector.transfer_write %arg0, %alloc[%c1, %c2] : vector<1x1xi32>, memref<1x1xi32> } : vector<1x1xi1>
  return
}

func.func @main() {
  %cst = arith.constant dense<1> : vector<1x1xi32>
  call @kernel(%cst) : (vector<1x1xi32>) -> ()
  return
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_transfer_to_scf(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.transfer_to_scf max_transfer_rank = 1 full_unroll = false
    } : !transform.any_op
    transform.yield
  }
}
