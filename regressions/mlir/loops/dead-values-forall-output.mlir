// invalid-ir  remove-dead-values
// null operand found
//
// The result of an scf.forall is its shared output wherever nothing is
// inserted. The pass takes that operand to be dead: it replaces it by poison,
// and erases the constant that the caller passes. A pass must leave valid IR,
// with the same results.
//
// passes: --remove-dead-values
// target: rewrite
// signature: invalid-ir remove-dead-values
// symptom: wrong-result remove-dead-values
// symptom: wrong-result remove-dead-values on tensor.cast
// symptom: wrong-result sccp
// symptom: wrong-result sccp to canonicalization
// symptom: wrong-result sccp to canonicalize
// features: affine.for out-of-bounds scf.for scf.forall scf.while tensor.extract

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --remove-dead-values

func.func @kernel(%arg0: tensor<1x1x1xi32>) -> tensor<1x1x1xi32> {
  %c0 = arith.constant 0 : index
  %0 = scf.forall (%arg1, %arg2) = (%c0, -8) to (1, -7) step (1, 1) shared_outs(%arg3 = %arg0) -> (tensor<1x1x1xi32>) {
    scf.forall.in_parallel {
    }
  }
  return %0 : tensor<1x1x1xi32>
}

func.func @main() -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}
