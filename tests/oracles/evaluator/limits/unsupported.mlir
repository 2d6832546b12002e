// RUN: %exits 3 misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @wide_integer: unsupported: {{.+}}
func.func @wide_integer() -> i128 {
  %r = arith.constant 1 : i128
  return %r : i128
}

// CHECK-LABEL: @wide_float: unsupported: {{.+}}
func.func @wide_float() -> f128 {
  %r = arith.constant 1.0 : f128
  return %r : f128
}

// CHECK-LABEL: @vector: unsupported: {{.+}}
func.func @vector() -> vector<2xi32> {
  %r = arith.constant dense<1> : vector<2xi32>
  return %r : vector<2xi32>
}

// CHECK-LABEL: @unknown_op: unsupported: {{.+}}
func.func @unknown_op() -> i32 {
  %r = llvm.mlir.constant(1 : i32) : i32
  return %r : i32
}
