// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @inner
// CHECK-NEXT: tensor<2x5xi32>: 7 1 2 3 7 8 4 5 6 8
func.func @inner() -> tensor<2x5xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %u = arith.constant dense<[[7], [8]]> : tensor<2x1xi32>
  %r = tensor.concat dim(1) %u, %t, %u : (tensor<2x1xi32>, tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x5xi32>
  return %r : tensor<2x5xi32>
}

// CHECK-LABEL: @dynamic_with_empty
// CHECK-NEXT: tensor<?xi32> of sizes [8]: 1 2 3 4 1 2 3 4
func.func @dynamic_with_empty() -> tensor<?xi32> {
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %e = tensor.empty() : tensor<0xi32>
  %r = tensor.concat dim(0) %d, %e, %t : (tensor<?xi32>, tensor<0xi32>, tensor<4xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: @other_sizes_differ: undefined: {{.+}}
func.func @other_sizes_differ() -> tensor<?x?xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %d = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  %u = arith.constant dense<[[7], [8]]> : tensor<2x1xi32>
  %r = tensor.concat dim(0) %d, %u : (tensor<?x?xi32>, tensor<2x1xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// CHECK-LABEL: @wrong_static_size: undefined: {{.+}}
func.func @wrong_static_size() -> tensor<7xi32> {
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %r = tensor.concat dim(0) %d, %d : (tensor<?xi32>, tensor<?xi32>) -> tensor<7xi32>
  return %r : tensor<7xi32>
}
