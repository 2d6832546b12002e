// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @elements
// CHECK-NEXT: tensor<2x3xi32>: 1 8 3 4 5 7
func.func @elements() -> tensor<2x3xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %i = arith.constant dense<[[1, 2], [0, 1]]> : tensor<2x2xi32>
  %s = arith.constant dense<[7, 8]> : tensor<2xi32>
  %r = tensor.scatter %s into %t[%i] scatter_dims([0, 1]) unique
      : (tensor<2xi32>, tensor<2x3xi32>, tensor<2x2xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: @not_unique: undefined: {{.+}}
func.func @not_unique() -> tensor<2x3xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %i = arith.constant dense<1> : tensor<2x2xi32>
  %s = arith.constant dense<[7, 8]> : tensor<2xi32>
  %r = tensor.scatter %s into %t[%i] scatter_dims([0, 1]) unique
      : (tensor<2xi32>, tensor<2x3xi32>, tensor<2x2xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
