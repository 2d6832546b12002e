// invalid-ir  transform-interpreter / LoadStoreLikeOpRewriter on vector.transfer_write
// 'vector.mask' op expects only one operation to mask
//
// The subview that is made for a masked transfer is put inside the vector.mask,
// which may hold only one op. A pattern must leave valid IR.
//
// passes: --transform-interpreter=entry-point=memref_extract_address_computations
// target: rewrite
// signature: invalid-ir LoadStoreLikeOpRewriter on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=memref_extract_address_computations \
// RUN:   --symbol-dce

func.func @kernel(%arg0: vector<1x1x1xi8>) {
  %alloc = memref.alloc() : memref<1x1x1xi8>
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<false> : vector<1x1x1xi1>
  vector.mask %cst { vector.transfer_write %arg0, %alloc[%c1, %c0, %c0] {in_bounds = [true, true, true]} : vector<1x1x1xi8>, memref<1x1x1xi8> } : vector<1x1x1xi1>
  return
}

func.func @main() {
  %cst = arith.constant dense<1> : vector<1x1x1xi8>
  call @kernel(%cst) : (vector<1x1x1xi8>) -> ()
  return
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @memref_extract_address_computations(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.memref.extract_address_computations
    } : !transform.any_op
    transform.yield
  }
}
