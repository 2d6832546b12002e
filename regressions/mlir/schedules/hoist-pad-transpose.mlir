// invalid-ir  transform-interpreter / hoist_pad on linalg.transpose
// 'linalg.transpose' op dim(result, 0) = 1 doesn't match dim(input, permutation[0]) = 3
//
// A pass must leave valid IR. The hoisted pad is transposed back by the same
// permutation, and not by its inverse.
//
// passes: --transform-interpreter=entry-point=hoist_pad
// target: rewrite
// signature: invalid-ir hoist_pad on linalg.*

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=hoist_pad --symbol-dce

func.func @kernel(%arg0: tensor<2x1x2xi32>, %arg1: tensor<1x2x3xi32>) -> tensor<1x2x3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %0 = scf.for %arg2 = %c0 to %c1 step %c1 iter_args(%arg3 = %arg1) -> (tensor<1x2x3xi32>) {
    %extracted_slice = tensor.extract_slice %arg0[%arg2, 0, 0] [1, 1, 2] [1, 1, 1] : tensor<2x1x2xi32> to tensor<1x1x2xi32>
    %padded = tensor.pad %extracted_slice low[0, 0, 0] high[0, 1, 1] {
    ^bb0(%arg4: index, %arg5: index, %arg6: index):
      tensor.yield %c0_i32 : i32
    } : tensor<1x1x2xi32> to tensor<1x2x3xi32>
    scf.yield %padded : tensor<1x2x3xi32>
  }
  return %0 : tensor<1x2x3xi32>
}

func.func @main() -> tensor<1x2x3xi32> {
  %cst = arith.constant dense<[[[1, 2]], [[3, 4]]]> : tensor<2x1x2xi32>
  %cst_0 = arith.constant dense<[[[1, 2, 3], [4, 5, 6]]]> : tensor<1x2x3xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<2x1x2xi32>, tensor<1x2x3xi32>) -> tensor<1x2x3xi32>
  return %0 : tensor<1x2x3xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @hoist_pad(%root: !transform.any_op) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.hoist_pad %op by 1 loops, transpose by [1, 2, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
