// invalid-ir  transform-interpreter / loop_outline
// redefinition of symbol named 'outlined'
//
// A loop is outlined under a name that is taken, though the op promises to make
// the name unique. A pass must leave valid IR.
//
// passes: --one-shot-bufferize --convert-linalg-to-affine-loops --transform-interpreter=entry-point=loop_outline --transform-interpreter=entry-point=loop_outline_2
// target: rewrite
// signature: invalid-ir loop_outline

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize --convert-linalg-to-affine-loops \
// RUN:   --transform-interpreter=entry-point=loop_outline \
// RUN:   --transform-interpreter=entry-point=loop_outline_2 --symbol-dce

func.func private @helper1() -> tensor<1xi32> {
  %c1_i32 = arith.constant 1 : i32
  %0 = tensor.empty() : tensor<1xi32>
  %1 = linalg.fill ins(%c1_i32 : i32) outs(%0 : tensor<1xi32>) -> tensor<1xi32>
  return %1 : tensor<1xi32>
}

func.func @kernel(%arg0: index) -> tensor<1xi32> {
  %0 = call @helper1() : () -> tensor<1xi32>
  %1 = tensor.empty() : tensor<1xi32>
  %2 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%1 : tensor<1xi32>) {
  ^bb0(%out: i32):
    %extracted = tensor.extract %0[%arg0] : tensor<1xi32>
    linalg.yield %extracted : i32
  } -> tensor<1xi32>
  return %2 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %0 = call @kernel(%c0) : (index) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @loop_outline(%root: !transform.any_op) {
    %the_every_op = transform.structured.match ops{["affine.for", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %the_before_op:1, %the_op, %the_after_op = transform.split_handle %the_every_op {overflow_result = 2} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%whole: !transform.any_op):
      %op = transform.cast %the_op : !transform.any_op to !transform.any_op
      %new:2 = transform.loop.outline %op {func_name = "outlined"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    transform.yield
  }
  transform.named_sequence @loop_outline_2(%root: !transform.any_op) {
    %the_every_op = transform.structured.match ops{["affine.for", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %the_op, %the_after_op = transform.split_handle %the_every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%whole: !transform.any_op):
      %op = transform.cast %the_op : !transform.any_op to !transform.any_op
      %new:2 = transform.loop.outline %op {func_name = "outlined"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    transform.yield
  }
}
