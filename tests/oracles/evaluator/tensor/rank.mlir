// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @matrix
// CHECK-NEXT: index: 2
func.func @matrix() -> index {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %r = tensor.rank %t : tensor<2x3xi32>
  return %r : index
}

// CHECK-LABEL: @rank_0
// CHECK-NEXT: index: 0
func.func @rank_0() -> index {
  %t = tensor.empty() : tensor<f32>
  %r = tensor.rank %t : tensor<f32>
  return %r : index
}
