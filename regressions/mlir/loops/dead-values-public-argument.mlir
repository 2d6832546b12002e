// invalid-ir  remove-dead-values
// a value that has been erased is still used, by func.call
//
// A public function keeps an argument that it does not use, but the value that
// a call passes for it is erased. A pass must leave valid IR. Reported as
// llvm-project#82788.
//
// passes: --remove-dead-values
// target: rewrite
// signature: invalid-ir remove-dead-values
// features: tensor.generate vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --remove-dead-values

func.func @callee(%unused: i32, %arg1: i32) -> i32 {
  return %arg1 : i32
}

func.func @main() -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %0 = call @callee(%c0_i32, %c1_i32) : (i32, i32) -> i32
  return %0 : i32
}
