// invalid-ir  scf-for-loop-specialization on arith.muli
// 'arith.muli' op uses a value that has been erased
//
// The loop is put into both branches of an scf.if and erased, but its results
// are not replaced. A pass must leave valid IR.
//
// passes: --scf-for-loop-specialization
// target: rewrite
// signature: invalid-ir scf-for-loop-specialization
// features: affine.min compound-map contraction convolution elementwise input0-reduced-earlier input0-reduced-last input1-reduced-earlier input1-reduced-last memref.alloc memref.store reduction scf.forall tensor.extract_slice tensor.parallel_insert_slice tosa.transpose

// XFAIL: *
// RUN: mlir-opt %s --scf-for-loop-specialization

func.func @kernel(%arg0: index, %arg1: index, %arg2: index) -> index {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = affine.min affine_map<()[s0] -> (2, s0)>()[%arg0]
  %1 = scf.for %arg3 = %c0 to %0 step %c1 iter_args(%arg4 = %arg2) -> (index) {
    scf.yield %arg1 : index
  }
  %2 = arith.muli %c0, %1 : index
  return %2 : index
}

func.func @main() -> index {
  %c1 = arith.constant 1 : index
  %c1_0 = arith.constant 1 : index
  %c1_1 = arith.constant 1 : index
  %0 = call @kernel(%c1, %c1_0, %c1_1) : (index, index, index) -> index
  return %0 : index
}
