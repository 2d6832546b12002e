// invalid-ir  affine-loop-coalescing on scf.for
// 'scf.for' op failed to verify that all of {lowerBound, upperBound, step} have same type
//
// Loops whose counters have different types become one loop with bounds of
// both. A pass must leave valid IR.
//
// passes: --affine-loop-coalescing
// target: rewrite
// signature: invalid-ir affine-loop-coalescing on scf.for

// XFAIL: *
// RUN: mlir-opt %s --affine-loop-coalescing

func.func @kernel(%arg0: tensor<1x1x1xi16>) -> tensor<1x1x1xi16> {
  %c1_i32 = arith.constant 1 : i32
  %c0_i32 = arith.constant 0 : i32
  %c85_i8 = arith.constant 85 : i8
  %c-85_i8 = arith.constant -85 : i8
  scf.for %arg1 = %c0_i32 to %c1_i32 step %c1_i32  : i32 {
    scf.for %arg2 = %c-85_i8 to %c85_i8 step %c85_i8  : i8 {
    }
  }
  return %arg0 : tensor<1x1x1xi16>
}

func.func @main() -> tensor<1x1x1xi16> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi16>
  %0 = call @kernel(%cst) : (tensor<1x1x1xi16>) -> tensor<1x1x1xi16>
  return %0 : tensor<1x1x1xi16>
}
