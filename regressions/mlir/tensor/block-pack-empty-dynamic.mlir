// wrong-result  linalg-block-pack-matmul / BlockPackMatmul on linalg.matmul
// introduces undefined behaviour: affine.apply: an affine divisor is not positive
//
// The divisor of an affine expression must be positive. A dynamic size of 0 is
// rounded up to a block size of 0, which is then divided by.
//
// passes: --transform-interpreter=entry-point=tile_using_forall --linalg-block-pack-matmul='block-factors=1,1,1 mnk-padded-multiples=1,1,1'
// target: rewrite
// signature: wrong-result BlockPackMatmul on linalg.*

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @kernel(%arg0: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %0 = linalg.matmul ins(%arg0, %arg0 : tensor<1x1xi32>, tensor<1x1xi32>) outs(%arg0 : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_using_forall(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.matmul", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_forall %op num_threads [2, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
