// invalid-ir  remove-dead-values on scf.reduce
// 'scf.reduce' op uses a value that has been erased
//
// The pass erases the operand of an scf.reduce whose region does not use it,
// and leaves the use behind. A pass must leave valid IR.
//
// passes: --remove-dead-values
// target: rewrite
// signature: invalid-ir remove-dead-values
// features: elementwise memref.alloc reduction scf.index_switch scf.parallel scf.while tensor.extract

// XFAIL: *
// RUN: mlir-opt %s --remove-dead-values

func.func @kernel(%arg0: i32) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c1 = arith.constant 1 : index
  %c-8 = arith.constant -8 : index
  %c-6 = arith.constant -6 : index
  %0 = scf.parallel (%arg1) = (%c-8) to (%c-6) step (%c1) init (%c1_i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    scf.reduce(%c0_i32 : i32) {
    ^bb0(%arg2: i32, %arg3: i32):
      scf.reduce.return %arg0 : i32
    }
  }
  %1 = affine.for %arg1 = -3 to -1 iter_args(%arg2 = %0) -> (i32) {
    affine.yield %arg2 : i32
  }
  return %1 : i32
}

func.func @main() -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %0 = call @kernel(%c1_i32) : (i32) -> i32
  return %0 : i32
}
