// invalid-ir  transform-interpreter / tile_reduction_using_forall
// offset 0 is out-of-bounds: 0 >= 0
//
// An empty tensor is valid. Tiling may decline, but it takes a slice of one,
// which the verifier rejects.
//
// passes: --transform-interpreter=entry-point=tile_reduction_using_forall
// target: rewrite
// signature: invalid-ir tile_reduction_using_forall

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=tile_reduction_using_forall \
// RUN:   --symbol-dce

func.func @kernel(%arg0: tensor<?x1x1xi8>, %arg1: tensor<0x1x1xi8>, %arg2: tensor<0x1x1xi32>) -> tensor<0x1x1xi32> {
  %c1_i32 = arith.constant 1 : i32
  %0 = linalg.quantized_batch_matmul ins(%arg0, %arg1, %c1_i32, %c1_i32 : tensor<?x1x1xi8>, tensor<0x1x1xi8>, i32, i32) outs(%arg2 : tensor<0x1x1xi32>) -> tensor<0x1x1xi32>
  return %0 : tensor<0x1x1xi32>
}

func.func @main() -> tensor<0x1x1xi32> {
  %cst = arith.constant dense<> : tensor<0x1x1xi8>
  %cast = tensor.cast %cst : tensor<0x1x1xi8> to tensor<?x1x1xi8>
  %cst_0 = arith.constant dense<> : tensor<0x1x1xi8>
  %cst_1 = arith.constant dense<> : tensor<0x1x1xi32>
  %0 = call @kernel(%cast, %cst_0, %cst_1) : (tensor<?x1x1xi8>, tensor<0x1x1xi8>, tensor<0x1x1xi32>) -> tensor<0x1x1xi32>
  return %0 : tensor<0x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_reduction_using_forall(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.quantized_batch_matmul", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 0, 0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
