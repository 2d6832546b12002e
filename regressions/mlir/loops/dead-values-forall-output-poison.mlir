// wrong-result  remove-dead-values
// result 0 differs in 1 of 1 elements, first at [0]: expected 1, got poison
//
// The result of an scf.forall is its shared output wherever nothing is
// inserted. The pass replaces that operand by poison. A pass must keep the
// results.
//
// passes: --remove-dead-values
// target: rewrite
// signature: wrong-result remove-dead-values

// XFAIL: *
// RUN: mlir-opt %s --remove-dead-values | FileCheck %s

// CHECK-LABEL: func.func @kernel
// CHECK-NOT: ub.poison
func.func @kernel(%arg0: tensor<1xi32>) -> tensor<1xi32> {
  %0 = scf.forall (%arg1) in (1) shared_outs(%arg2 = %arg0) -> (tensor<1xi32>) {
    scf.forall.in_parallel {
    }
  }
  return %0 : tensor<1xi32>
}
