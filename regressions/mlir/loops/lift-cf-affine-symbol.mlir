// invalid-ir  lift-cf-to-scf on affine.load
// 'affine.load' op operand cannot be used as a symbol
//
// A value at the top of a function is an affine symbol. The pass moves it into
// an scf.while, where it is none, and keeps its affine users. A pass must leave
// valid IR.
//
// passes: --convert-scf-to-cf --affine-raise-from-memref --lift-cf-to-scf
// target: rewrite
// signature: invalid-ir lift-cf-to-scf on affine.load
// symptom: invalid-ir lift-cf-to-scf on affine.store

// XFAIL: *
// RUN: mlir-opt %s --convert-scf-to-cf --affine-raise-from-memref \
// RUN:   --lift-cf-to-scf

func.func @kernel() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = scf.for %arg0 = %c0 to %c1 step %c1 iter_args(%arg1 = %cst) -> (tensor<1xi32>) {
    %alloc = memref.alloc() : memref<1xi32>
    %1 = memref.load %alloc[%arg0] : memref<1xi32>
    %inserted = tensor.insert %1 into %arg1[%arg0] : tensor<1xi32>
    scf.yield %inserted : tensor<1xi32>
  }
  return %0 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %0 = call @kernel() : () -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
