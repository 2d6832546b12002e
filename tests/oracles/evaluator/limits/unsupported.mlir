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

// CHECK-LABEL: @tensor_of_vectors: unsupported: {{.+}}
func.func @tensor_of_vectors() -> tensor<1xvector<2xi32>> {
  %v = arith.constant dense<1> : vector<2xi32>
  %r = tensor.from_elements %v : tensor<1xvector<2xi32>>
  return %r : tensor<1xvector<2xi32>>
}

#sparse = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>

// CHECK-LABEL: @sparse: unsupported: {{.+}}
func.func @sparse() -> tensor<2xi32, #sparse> {
  %r = tensor.empty() : tensor<2xi32, #sparse>
  return %r : tensor<2xi32, #sparse>
}

// CHECK-LABEL: @unknown_op: unsupported: {{.+}}
func.func @unknown_op() -> i32 {
  %r = llvm.mlir.undef : i32
  return %r : i32
}
