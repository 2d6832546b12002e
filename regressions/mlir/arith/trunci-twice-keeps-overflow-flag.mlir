// wrong-result  canonicalize / fold on arith.trunci
// result 0 differs: expected 1, got poison
//
// Two truncations become one, which keeps the `nsw` of the second. That flag
// spoke only of the bits that the first had left, so the new op is poison where
// neither of the old ones was.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result fold on arith.trunci

// XFAIL: *
// RUN: mlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @kernel
// CHECK-NOT: overflow<nsw> : i64 to i1
func.func @kernel(%x: i64) -> i1 {
  %0 = arith.trunci %x : i64 to i32
  %1 = arith.trunci %0 overflow<nsw> : i32 to i1
  return %1 : i1
}

func.func @main() -> i1 {
  %x = arith.constant 4294967295 : i64
  %0 = call @kernel(%x) : (i64) -> i1
  return %0 : i1
}
