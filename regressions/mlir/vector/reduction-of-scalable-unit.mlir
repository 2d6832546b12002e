// wrong-result  canonicalize / ElideSingleElementReduction on vector.reduction
// result 0 differs: expected 2, got 1, when vscale is 2
//
// A vector<[1]xi32> has vscale lanes. The pattern takes it for one lane, and
// replaces the sum of all lanes by the first.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result ElideSingleElementReduction on vector.reduction

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @unit(%arg0: i32) -> i32 {
  %0 = vector.broadcast %arg0 : i32 to vector<[1]xi32>
  %1 = vector.reduction <add>, %0 : vector<[1]xi32> into i32
  return %1 : i32
}

func.func @main() -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %0 = call @unit(%c1_i32) : (i32) -> i32
  return %0 : i32
}

// To lower it with the stock tools:
//   mlir-opt %s --canonicalize
