// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @to_dynamic
// CHECK-NEXT: tensor<?x3xi32> of sizes [2, 3]: 1 2 3 4 5 6
func.func @to_dynamic() -> tensor<?x3xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %r = tensor.cast %t : tensor<2x3xi32> to tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}

// CHECK-LABEL: @to_static
// CHECK-NEXT: tensor<2x3xi32>: 1 2 3 4 5 6
func.func @to_static() -> tensor<2x3xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %d = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  %r = tensor.cast %d : tensor<?x?xi32> to tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: @wrong_size: undefined: {{.+}}
func.func @wrong_size() -> tensor<3x2xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %d = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  %r = tensor.cast %d : tensor<?x?xi32> to tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
