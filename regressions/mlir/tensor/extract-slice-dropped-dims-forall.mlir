// invalid-ir  canonicalize / FoldTensorCastOfOutputIntoForallOp on scf.forall
// 'tensor.cast' op operand type 'tensor<0x1xi32>' and result type 'tensor<1x?xi32>' are cast incompatible
//
// Once its size is the constant 0, a slice of 1x0x1 is reduced to 0x1 instead
// of 1x0, and cannot be cast back. A rewrite must leave valid IR.
//
// passes: --transform-interpreter=entry-point=tile_reduction_using_forall --canonicalize
// target: rewrite
// signature: invalid-ir FoldTensorCastOfOutputIntoForallOp on scf.forall

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=tile_reduction_using_forall \
// RUN:   --symbol-dce --canonicalize

func.func @kernel(%arg0: tensor<1x?xi32>) -> tensor<1x?xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %c0 = arith.constant 0 : index
  %0 = tensor.empty(%c0) : tensor<1x?xi32>
  %1 = linalg.matmul ins(%cst, %0 : tensor<1x1xi32>, tensor<1x?xi32>) outs(%arg0 : tensor<1x?xi32>) -> tensor<1x?xi32>
  return %1 : tensor<1x?xi32>
}

func.func @main() -> tensor<1x?xi32> {
  %cst = arith.constant dense<> : tensor<1x0xi32>
  %cast = tensor.cast %cst : tensor<1x0xi32> to tensor<1x?xi32>
  %0 = call @kernel(%cast) : (tensor<1x?xi32>) -> tensor<1x?xi32>
  return %0 : tensor<1x?xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_reduction_using_forall(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.matmul", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
