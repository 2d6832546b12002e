// crash  transform-interpreter / hoist_pad
// died of signal 11 (Segmentation fault)
//
// The op is to give a silenceable failure where it cannot hoist. It crashes on
// this pad of a slice at the loop's counter.
//
// passes: --transform-interpreter=entry-point=pad_operands --transform-interpreter=entry-point=hoist_pad
// target: rewrite
// signature: crash hoist_pad
// features: elementwise scf.for tensor.extract_slice tensor.insert_slice tensor.pad

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=pad_operands \
// RUN:   --transform-interpreter=entry-point=hoist_pad --symbol-dce

func.func @kernel(%arg0: index, %arg1: tensor<1x1x1x1xf32>, %arg2: tensor<1x1x1xf32>, %arg3: tensor<1x1x1x1xf32>, %arg4: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0:2 = scf.for %arg5 = %c0 to %arg0 step %c1 iter_args(%arg6 = %arg2, %arg7 = %arg4) -> (tensor<1x1x1xf32>, tensor<1x1x1x1xf32>) {
    %extracted_slice = tensor.extract_slice %arg1[0, 0, 0, %arg5] [1, 1, 1, %c1] [1, 1, 1, 1] : tensor<1x1x1x1xf32> to tensor<1x1x1x?xf32>
    %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%extracted_slice : tensor<1x1x1x?xf32>) outs(%arg6 : tensor<1x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %2 = arith.maximumf %in, %out : f32
      linalg.yield %2 : f32
    } -> tensor<1x1x1xf32>
    scf.yield %1, %arg3 : tensor<1x1x1xf32>, tensor<1x1x1x1xf32>
  }
  return %0#1 : tensor<1x1x1x1xf32>
}

func.func @main() -> tensor<1x1x1x1xf32> {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xf32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %cst_1 = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xf32>
  %cst_2 = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xf32>
  %0 = call @kernel(%c1, %cst, %cst_0, %cst_1, %cst_2) : (index, tensor<1x1x1x1xf32>, tensor<1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @pad_operands(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:3 = transform.structured.pad %op {padding_values = [0xFF800000 : f32, 0.000000e+00 : f32], padding_dimensions = [0, 1, 2, 3], nofold_flags = [0, 0], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
  transform.named_sequence @hoist_pad(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%unused: !transform.any_op):
      %new:1 = transform.structured.hoist_pad %op by 1 loops : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}
