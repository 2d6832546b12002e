// invalid-ir  lower-affine on affine.if
// 'affine.if' op operand cannot be used as a dimension id
//
// An `affine.for` is lowered and the `affine.if` inside it is left, with a
// counter that is no longer a valid dimension. A pass must leave valid IR.
//
// passes: --affine-loop-coalescing
// target: cpu
// signature: invalid-ir lower-affine on affine.if
// symptom: invalid-ir lower-affine on affine.load

// XFAIL: *
// RUN: mlir-opt %s --affine-loop-coalescing --convert-elementwise-to-linalg \
// RUN:   --lower-affine

func.func @kernel(%arg0: f32) -> f32 {
  %c0 = arith.constant 0 : index
  affine.for %arg1 = 0 to 1 {
    affine.for %arg2 = 0 to %c0 {
      affine.if affine_set<(d0, d1) : (d0 >= 0)>(%arg1, %arg2) {
      }
    }
  }
  return %arg0 : f32
}

func.func @main() -> f32 {
  %cst = arith.constant 1.000000e+00 : f32
  %0 = call @kernel(%cst) : (f32) -> f32
  return %0 : f32
}
