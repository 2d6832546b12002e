// invalid-ir  convert-vector-to-llvm on llvm.shufflevector
// 'llvm.shufflevector' op operand #1 must be LLVM dialect-compatible vector type, but got 'vector<2xindex>'
//
// The poison operand of the shuffle is built with the type before conversion,
// which for index is no LLVM type. A conversion must leave valid IR.
//
// target: cpu
// signature: invalid-ir convert-vector-to-llvm on llvm.shufflevector

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --lower-vector-mask \
// RUN:   --lower-vector-multi-reduction --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm

func.func @kernel() -> tensor<1xindex> {
  %cst = arith.constant dense<[1, 2]> : vector<2xindex>
  %res1, %res2 = vector.deinterleave %cst : vector<2xindex> -> vector<1xindex>
  %0 = tensor.empty() : tensor<1xindex>
  %c0 = arith.constant 0 : index
  %1 = vector.transfer_write %res2, %0[%c0] {in_bounds = [true]} : vector<1xindex>, tensor<1xindex>
  return %1 : tensor<1xindex>
}

func.func @main() -> tensor<1xindex> {
  %0 = call @kernel() : () -> tensor<1xindex>
  return %0 : tensor<1xindex>
}
