// invalid-ir  sccp on tensor.parallel_insert_slice
// 'tensor.parallel_insert_slice' op may only insert into an output block argument
//
// A shared output of an scf.forall is replaced by the constant that it starts
// from, even where a parallel_insert_slice writes to it. A pass must turn valid
// IR into valid IR, or fail.
//
// passes: --sccp
// target: rewrite
// signature: invalid-ir sccp on tensor.parallel_insert_slice

// XFAIL: *
// RUN: mlir-opt %s --sccp

func.func @kernel(%arg0: tensor<i32>) -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %0 = scf.forall (%arg1, %arg2) = (0, 0) to (1, 1) step (1, 3) shared_outs(%arg3 = %cst) -> (tensor<1x1xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg0 into %arg3[0, 0] [1, 1] [1, 1] : tensor<i32> into tensor<1x1xi32>
    }
  }
  return %0 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<i32>
  %0 = call @kernel(%cst) : (tensor<i32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
