// invalid-ir  convert-math-to-llvm on llvm.intr.powi
// 'llvm.intr.powi' op operand #1 must be signless integer, but got 'vector<1xi32>'
//
// The vector of exponents is handed to llvm.powi, which takes one exponent for
// all lanes. math.fpowi accepts vectors, and a conversion must leave valid IR.
//
// passes: --convert-math-to-llvm
// target: rewrite
// signature: invalid-ir convert-math-to-llvm on llvm.intr.powi

// XFAIL: *
// RUN: mlir-opt %s --convert-math-to-llvm

func.func @kernel(%arg0: vector<1xf32>, %arg1: vector<1xi32>) -> f32 {
  %0 = math.fpowi %arg0, %arg1 : vector<1xf32>, vector<1xi32>
  %1 = vector.extract %0[0] : f32 from vector<1xf32>
  return %1 : f32
}

func.func @main() -> f32 {
  %cst = arith.constant dense<1.000000e+00> : vector<1xf32>
  %cst_0 = arith.constant dense<1> : vector<1xi32>
  %0 = call @kernel(%cst, %cst_0) : (vector<1xf32>, vector<1xi32>) -> f32
  return %0 : f32
}
