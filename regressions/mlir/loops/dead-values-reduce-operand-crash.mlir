// crash  remove-dead-values / ParallelOpSingleOrZeroIterationDimsFolder on scf.parallel
// died of signal 11 (Segmentation fault)
//
// The pass erases the operand of an scf.reduce whose region does not use it,
// and then folds the loop, whose result is replaced by that null operand. A
// pass must not crash on valid IR.
//
// passes: --remove-dead-values
// target: rewrite
// signature: crash ParallelOpSingleOrZeroIterationDimsFolder on scf.parallel

// XFAIL: *
// RUN: mlir-opt %s --remove-dead-values

func.func @kernel(%arg0: tensor<1x1x1xi32>, %arg1: tensor<1x1x1xi32>, %arg2: i1, %arg3: index) -> tensor<1x1x1xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4_i32 = arith.constant 4 : i32
  %0 = scf.parallel (%arg4) = (%c0) to (%c1) step (%c1) init (%c4_i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    scf.reduce(%c0_i32 : i32) {
    ^bb0(%arg5: i32, %arg6: i32):
      scf.reduce.return %arg6 : i32
    }
  }
  %inserted = tensor.insert %0 into %arg0[%c0, %c0, %arg3] : tensor<1x1x1xi32>
  %1 = scf.if %arg2 -> (tensor<1x1x1xi32>) {
    scf.yield %inserted : tensor<1x1x1xi32>
  } else {
    scf.yield %arg1 : tensor<1x1x1xi32>
  }
  return %1 : tensor<1x1x1xi32>
}

func.func @main() -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1xi32>
  %true = arith.constant true
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%cst, %cst_0, %true, %c1) : (tensor<1x1x1xi32>, tensor<1x1x1xi32>, i1, index) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}
