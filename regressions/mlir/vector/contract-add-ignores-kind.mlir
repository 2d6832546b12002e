// wrong-result  canonicalize / CanonicalizeContractAdd on arith.addi
// result 0 differs: expected 1, got 45
//
// An addition is moved into the zero accumulator of a contract whose kind is
// not add. The kind says how the accumulator is combined, so here the addend is
// multiplied.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result CanonicalizeContractAdd on arith.addi

// XFAIL: *
// No lowering takes this contract, so the test looks at the IR.
// RUN: mlir-opt %s \
// RUN:   --canonicalize \
// RUN: | FileCheck %s
// CHECK: arith.addi

func.func @kernel(%arg0: i32, %arg1: vector<1xi32>, %arg2: vector<1xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %0 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<mul>} %arg1, %arg2, %c0_i32 : vector<1xi32>, vector<1xi32> into i32
  %1 = arith.addi %0, %arg0 : i32
  return %1 : i32
}

func.func @main() -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %cst = arith.constant dense<45> : vector<1xi32>
  %cst_0 = arith.constant dense<1> : vector<1xi32>
  %0 = call @kernel(%c1_i32, %cst, %cst_0) : (i32, vector<1xi32>, vector<1xi32>) -> i32
  return %0 : i32
}
