// invalid-ir  gpu-to-llvm on llvm.extractelement
// 'llvm.extractelement' op operand #0 must be LLVM dialect-compatible vector type, but got '!llvm.array<2 x vector<1xi8>>'
//
// The lowering of vector.to_elements takes its source to have rank 1, and
// extracts a lane from an LLVM array. The op accepts any rank, so the pattern
// must decline it or leave valid IR.
//
// passes: --gpu-to-llvm
// target: rewrite
// signature: invalid-ir gpu-to-llvm on llvm.extractelement

// XFAIL: *
// RUN: mlir-opt %s --gpu-to-llvm

func.func @kernel(%arg0: vector<2x1xi8>) -> i8 {
  %0:2 = vector.to_elements %arg0 : vector<2x1xi8>
  return %0#0 : i8
}

func.func @main() -> i8 {
  %cst = arith.constant dense<[[1], [2]]> : vector<2x1xi8>
  %0 = call @kernel(%cst) : (vector<2x1xi8>) -> i8
  return %0 : i8
}
