// invalid-ir  transform-interpreter / fuse_into_containing_op on tensor.insert_slice
// 'tensor.insert_slice' op failed to verify that expected result type to match dest type
//
// A transform must give values of the types that it replaces. The slice of a
// shared output has constant sizes and a dynamic type, and the tile of the
// producer that replaces it has a static one.
//
// passes: --transform-interpreter=entry-point=fuse_into_containing_op
// target: rewrite
// signature: invalid-ir fuse_into_containing_op on tensor.insert_slice

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=fuse_into_containing_op \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<1x1x1x1x1xi32>, %arg1: tensor<1x1x1x1x1xi32>) -> tensor<1x1x1x1x1xi32> {
  %0 = tensor.empty() : tensor<1x1x1xi32>
  %1 = linalg.pooling_ndhwc_min {dilations = dense<1> : tensor<3xi64>, strides = dense<1> : tensor<3xi64>} ins(%arg0, %0 : tensor<1x1x1x1x1xi32>, tensor<1x1x1xi32>) outs(%arg0 : tensor<1x1x1x1x1xi32>) -> tensor<1x1x1x1x1xi32>
  %2 = scf.forall (%arg2, %arg3) in (1, 1) shared_outs(%arg4 = %1) -> (tensor<1x1x1x1x1xi32>) {
    %c1 = arith.constant 1 : index
    %extracted_slice = tensor.extract_slice %arg4[0, 0, 0, 0, 0] [1, 1, %c1, 1, 1] [1, 1, 1, 1, 1] : tensor<1x1x1x1x1xi32> to tensor<1x1x?x1x1xi32>
    %inserted_slice = tensor.insert_slice %arg1 into %extracted_slice[0, 0, 0, 0, 0] [1, 1, 1, 1, 1] [1, 1, 1, 1, 1] : tensor<1x1x1x1x1xi32> into tensor<1x1x?x1x1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %inserted_slice into %arg4[0, 0, 0, 0, 0] [1, 1, %c1, 1, 1] [1, 1, 1, 1, 1] : tensor<1x1x?x1x1xi32> into tensor<1x1x1x1x1xi32>
    }
  }
  return %2 : tensor<1x1x1x1x1xi32>
}

func.func @main() -> tensor<1x1x1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1x1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1x1x1xi32>, tensor<1x1x1x1x1xi32>) -> tensor<1x1x1x1x1xi32>
  return %0 : tensor<1x1x1x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @fuse_into_containing_op(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.pooling_ndhwc_min", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %every_loop = transform.structured.match ops{["scf.forall", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop, %after_loop = transform.split_handle %every_loop {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.fuse_into_containing_op %op into %loop : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
