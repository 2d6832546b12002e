// wrong-result  remove-dead-values / ForallOpIterArgsFolder on scf.forall
// introduces undefined behaviour: an output is poison as a whole
//
// The result of an scf.forall with no iterations is its shared output. The pass
// replaces that operand by poison, and a pattern then returns it. A pass must
// keep the results.
//
// passes: --remove-dead-values
// target: rewrite
// signature: wrong-result remove-dead-values
// symptom: wrong-result sccp
// symptom: invalid-ir sccp on tensor.parallel_insert_slice
// symptom: invalid-ir MaterializeKnownConstantValues on scf.forall
// features: scf.forall scf.index_switch tensor.extract

// XFAIL: *
// RUN: mlir-opt %s --remove-dead-values | FileCheck %s

// CHECK-LABEL: func.func @kernel
// CHECK-NOT: ub.poison
func.func @kernel(%arg0: tensor<?xi16>, %arg4: tensor<?xi16>) -> tensor<?xi16> {
  %0:2 = scf.forall (%arg1) = (1) to (1) step (1) shared_outs(%arg2 = %arg4, %arg3 = %arg0) -> (tensor<?xi16>, tensor<?xi16>) {
    scf.forall.in_parallel {
    }
  }
  return %0#1 : tensor<?xi16>
}
