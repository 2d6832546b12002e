// invalid-ir  convert-vector-to-llvm on llvm.intr.vp.reduce.or
// 'llvm.intr.vp.reduce.or' op operand #0 must be signless integer, but got 'index'
//
// The intrinsic for a masked reduction gets the operands from before the
// conversion, and index is no LLVM type. vector.reduction accepts index, and a
// conversion must leave valid IR.
//
// target: cpu
// signature: invalid-ir convert-vector-to-llvm on llvm.intr.vp.reduce.or
// symptom: invalid-ir convert-vector-to-llvm on llvm.intr.vp.reduce.and
// symptom: invalid-ir convert-vector-to-llvm on llvm.intr.vp.reduce.mul
// symptom: invalid-ir convert-vector-to-llvm on llvm.intr.vp.reduce.xor
// symptom: invalid-ir convert-vector-to-llvm on llvm.intr.vp.reduce.smax
// symptom: invalid-ir convert-vector-to-llvm on llvm.intr.vp.reduce.umax
// symptom: invalid-ir convert-vector-to-llvm on llvm.intr.vp.reduce.smin
// symptom: invalid-ir convert-vector-to-llvm on llvm.intr.vp.reduce.umin

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --lower-vector-mask \
// RUN:   --convert-vector-to-scf --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm

func.func @kernel(%arg0: vector<1xindex>, %arg1: vector<1xi1>, %arg2: index) -> index {
  %0 = vector.mask %arg1 { vector.reduction <or>, %arg0, %arg2 : vector<1xindex> into index } : vector<1xi1> -> index
  return %0 : index
}

func.func @main() -> index {
  %cst = arith.constant dense<1> : vector<1xindex>
  %cst_0 = arith.constant dense<true> : vector<1xi1>
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%cst, %cst_0, %c1) : (vector<1xindex>, vector<1xi1>, index) -> index
  return %0 : index
}
