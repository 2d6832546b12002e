// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @unranked
// CHECK-NEXT: tensor<*xi32> of sizes [3, 2]: 1 2 3 4 5 6
func.func @unranked() -> tensor<*xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %s = arith.constant dense<[3, 2]> : tensor<2xi32>
  %d = tensor.cast %s : tensor<2xi32> to tensor<?xi32>
  %r = tensor.reshape %t(%d) : (tensor<2x3xi32>, tensor<?xi32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

// CHECK-LABEL: @slice
// CHECK-NEXT: tensor<4xi32>: 2 3 5 6
func.func @slice() -> tensor<4xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %s = arith.constant dense<4> : tensor<1xi32>
  %x = tensor.extract_slice %t[0, 1] [2, 2] [1, 1]
      : tensor<2x3xi32> to tensor<2x2xi32>
  %r = tensor.reshape %x(%s) : (tensor<2x2xi32>, tensor<1xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: @other_count: undefined: {{.+}}
func.func @other_count() -> tensor<?xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %s = arith.constant dense<5> : tensor<1xi32>
  %r = tensor.reshape %t(%s) : (tensor<2x3xi32>, tensor<1xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
