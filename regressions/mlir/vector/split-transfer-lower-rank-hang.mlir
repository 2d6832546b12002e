// timeout  transform-interpreter / vector_split_transfer_full_partial
// still running after 1.0 s of CPU time
//
// The pattern adds its bounds check, and only then gives up on a vector of
// lower rank than its memory. The driver tries it again for ever. A pattern
// that fails must leave the IR as it was.
//
// passes: --transform-interpreter=entry-point=vector_split_transfer_full_partial
// target: rewrite
// signature: timeout vector_split_transfer_full_partial

// XFAIL: *
// RUN: timeout 1 mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_split_transfer_full_partial \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<36xindex>, %arg1: tensor<6xindex>, %arg2: tensor<7xindex>) {
  %alloc = memref.alloc() : memref<4x9xindex>
  %c3 = arith.constant 3 : index
  %c10 = arith.constant 10 : index
  %cst = arith.constant dense<[2, 3, 4, 5, 6, 7]> : vector<6xindex>
  vector.transfer_write %cst, %alloc[%c3, %c10] : vector<6xindex>, memref<4x9xindex>
  return
}

func.func @main() {
  %cst = arith.constant dense<[30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65]> : tensor<36xindex>
  %cst_0 = arith.constant dense<[42, 43, 44, 45, 46, 47]> : tensor<6xindex>
  %cst_1 = arith.constant dense<[39, 40, 41, 42, 43, 44, 45]> : tensor<7xindex>
  call @kernel(%cst, %cst_0, %cst_1) : (tensor<36xindex>, tensor<6xindex>, tensor<7xindex>) -> ()
  return
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_split_transfer_full_partial(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "linalg-copy"
    } : !transform.any_op
    transform.yield
  }
}
