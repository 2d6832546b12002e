// invalid-ir  transform-interpreter / lower_unpack
// offset 1 is out-of-bounds: 0 >= 0
//
// An empty tensor is valid. Lowering its unpack may decline, but it takes a
// slice of one, which the verifier rejects.
//
// passes: --transform-interpreter=entry-point=pack_greedily
// target: cpu
// signature: invalid-ir lower_unpack
// features: contraction elementwise input0-reduced-last input1-reduced-earlier

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=pack_greedily \
// RUN:   --transform-interpreter=entry-point=lower_pack \
// RUN:   --transform-interpreter=entry-point=lower_unpack --symbol-dce

func.func @kernel(%arg0: tensor<1x1xi32>, %arg1: tensor<1x0xi32>, %arg2: tensor<1x0xi32>) -> tensor<1x0xi32> {
  %0 = linalg.matmul ins(%arg0, %arg1 : tensor<1x1xi32>, tensor<1x0xi32>) outs(%arg2 : tensor<1x0xi32>) -> tensor<1x0xi32>
  return %0 : tensor<1x0xi32>
}

func.func @main() -> tensor<1x0xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cst_0 = arith.constant dense<> : tensor<1x0xi32>
  %cst_1 = arith.constant dense<> : tensor<1x0xi32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1x1xi32>, tensor<1x0xi32>, tensor<1x0xi32>) -> tensor<1x0xi32>
  return %0 : tensor<1x0xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @pack_greedily(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.matmul", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.pack_greedily %op matmul_packed_sizes = [2, 2, 2] matmul_padded_sizes_next_multiple_of = [0, 0, 0] matmul_inner_dims_order = [0, 1, 2] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
  transform.named_sequence @lower_pack(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.pack">
    %new:3 = transform.structured.lower_pack %ops : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
  transform.named_sequence @lower_unpack(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
    %new:4 = transform.structured.lower_unpack %ops : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}
