// invalid-ir  convert-math-to-llvm on llvm.intr.is.fpclass
// 'llvm.intr.is.fpclass' op operand #0 must be floating point LLVM type or LLVM dialect-compatible vector of floating point LLVM type, but got '!llvm.array<1 x vector<1xf32>>'
//
// A vector of rank 2 becomes an LLVM array, which the lowering hands to
// llvm.is.fpclass whole. math.isnan accepts any vector, and a conversion must
// leave valid IR.
//
// passes: --convert-math-to-llvm
// target: rewrite
// signature: invalid-ir convert-math-to-llvm on llvm.intr.is.fpclass

// XFAIL: *
// RUN: mlir-opt %s --convert-math-to-llvm

func.func @kernel(%arg0: vector<1x1xf32>) -> i1 {
  %0 = math.isnan %arg0 : vector<1x1xf32>
  %1 = vector.extract %0[0, 0] : i1 from vector<1x1xi1>
  return %1 : i1
}

func.func @main() -> i1 {
  %cst = arith.constant dense<1.000000e+00> : vector<1x1xf32>
  %0 = call @kernel(%cst) : (vector<1x1xf32>) -> i1
  return %0 : i1
}
