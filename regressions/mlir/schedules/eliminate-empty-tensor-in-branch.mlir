// invalid-ir  transform-interpreter / eliminate_empty_tensors
// operand #0 does not dominate this use
//
// The `tensor.empty` that an input comes from is made an operand of the
// generic, though it is defined inside a branch and does not dominate it. A
// transform must leave valid IR, or fail.
//
// passes: --transform-interpreter=entry-point=eliminate_empty_tensors
// target: rewrite
// signature: invalid-ir eliminate_empty_tensors

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=eliminate_empty_tensors \
// RUN:   --symbol-dce

func.func @kernel(%arg0: index, %arg1: tensor<1x1xi32>, %arg2: tensor<1x1xi32>, %arg3: tensor<1x1xi32>, %arg4: i1, %arg5: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %0 = scf.if %arg4 -> (tensor<1x1xi32>) {
    scf.yield %arg3 : tensor<1x1xi32>
  } else {
    %2 = tensor.empty() : tensor<1x1xi32>
    scf.yield %2 : tensor<1x1xi32>
  }
  %1:2 = scf.index_switch %arg0 -> tensor<1x1xi32>, tensor<1x1xi32> 
  case 0 {
    %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%0 : tensor<1x1xi32>) outs(%arg1 : tensor<1x1xi32>) {
    ^bb0(%in: i32, %out: i32):
      %c0_i32 = arith.constant 0 : i32
      linalg.yield %c0_i32 : i32
    } -> tensor<1x1xi32>
    scf.yield %arg3, %2 : tensor<1x1xi32>, tensor<1x1xi32>
  }
  default {
    scf.yield %arg2, %arg5 : tensor<1x1xi32>, tensor<1x1xi32>
  }
  return %1#0 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1xi32>
  %cst_1 = arith.constant dense<1> : tensor<1x1xi32>
  %true = arith.constant true
  %cst_2 = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%c1, %cst, %cst_0, %cst_1, %true, %cst_2) : (index, tensor<1x1xi32>, tensor<1x1xi32>, tensor<1x1xi32>, i1, tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @eliminate_empty_tensors(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.eliminate_empty_tensors %op : !transform.any_op
    transform.yield
  }
}
