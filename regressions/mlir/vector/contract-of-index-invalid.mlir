// invalid-ir  convert-vector-to-llvm / ContractionOpLowering on vector.contract
// 'arith.mulf' op operand #0 must be floating-point-like, but got 'vector<1xindex>'
//
// The lowering takes every element type that is no IntegerType for a float, and
// multiplies indices with arith.mulf. vector.contract accepts index.
//
// passes: --convert-vector-to-llvm
// target: rewrite
// signature: invalid-ir ContractionOpLowering on vector.contract

// XFAIL: *
// RUN: mlir-opt %s --convert-vector-to-llvm

func.func @kernel(%arg0: vector<1xindex>) -> index {
  %c1 = arith.constant 1 : index
  %0 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg0, %c1 : vector<1xindex>, vector<1xindex> into index
  return %0 : index
}

func.func @main() -> index {
  %cst = arith.constant dense<1> : vector<1xindex>
  %0 = call @kernel(%cst) : (vector<1xindex>) -> index
  return %0 : index
}
