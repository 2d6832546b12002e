// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @columns
// CHECK-NEXT: tensor<2x2x1xi32>: 3 6 1 4
// CHECK-NEXT: tensor<2x2xi32>: 3 6 1 4
func.func @columns() -> (tensor<2x2x1xi32>, tensor<2x2xi32>) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %i = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %r0 = tensor.gather %t[%i] gather_dims([1])
      : (tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x2x1xi32>
  %r1 = tensor.gather %t[%i] gather_dims([1])
      : (tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x2xi32>
  return %r0, %r1 : tensor<2x2x1xi32>, tensor<2x2xi32>
}

// CHECK-LABEL: @out_of_bounds: undefined: {{.+}}
func.func @out_of_bounds() -> tensor<1x2xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %i = arith.constant dense<3> : tensor<1x1xindex>
  %r = tensor.gather %t[%i] gather_dims([1])
      : (tensor<2x3xi32>, tensor<1x1xindex>) -> tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}
