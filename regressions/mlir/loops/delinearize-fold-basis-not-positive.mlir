// invalid-ir  resolve-shaped-type-result-dims / fold on affine.delinearize_index
// 'affine.delinearize_index' op no basis element may be statically non-positive
//
// The coalesced loop has no trips, so its affine.delinearize_index never runs.
// The fold makes a basis element of -1 static, which the verifier rejects. A
// fold must leave valid IR.
//
// passes: --affine-loop-coalescing --resolve-shaped-type-result-dims
// target: rewrite
// signature: invalid-ir fold on affine.delinearize_index

// XFAIL: *
// RUN: mlir-opt %s --affine-loop-coalescing --resolve-shaped-type-result-dims

func.func @kernel(%arg0: tensor<1x1xi32>) {
  %alloc = memref.alloc() : memref<1x1xi32>
  %c1 = arith.constant 1 : index
  %dim = tensor.dim %arg0, %c1 : tensor<1x1xi32>
  %c0 = arith.constant 0 : index
  %c-1 = arith.constant -1 : index
  scf.for %arg1 = %c0 to %c-1 step %dim {
    scf.for %arg2 = %c0 to %c1 step %c1 {
      %c1_i32 = arith.constant 1 : i32
      memref.store %c1_i32, %alloc[%arg1, %arg2] : memref<1x1xi32>
    }
  }
  return
}

func.func @main() {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  call @kernel(%cst) : (tensor<1x1xi32>) -> ()
  return
}
