// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @matrix
// CHECK-NEXT: tensor<3x2xi32>: 1 4 2 5 3 6
func.func @matrix() -> tensor<3x2xi32> {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %init = tensor.empty() : tensor<3x2xi32>
  %r = linalg.transpose
      ins(%a : tensor<2x3xi32>) outs(%init : tensor<3x2xi32>) permutation = [1, 0]
  return %r : tensor<3x2xi32>
}

// Result dimension i is input dimension permutation[i], not the inverse.
// CHECK-LABEL: @cycle
// CHECK-NEXT: tensor<2x2x2xi32>: 1 5 2 6 3 7 4 8
func.func @cycle() -> tensor<2x2x2xi32> {
  %a = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>
  %init = tensor.empty() : tensor<2x2x2xi32>
  %r = linalg.transpose
      ins(%a : tensor<2x2x2xi32>) outs(%init : tensor<2x2x2xi32>) permutation = [1, 2, 0]
  return %r : tensor<2x2x2xi32>
}

// CHECK-LABEL: @sizes_differ: undefined: {{.+}}
func.func @sizes_differ() -> tensor<?x?xi32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %d = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  %init = tensor.empty(%c2, %c3) : tensor<?x?xi32>
  %r = linalg.transpose ins(%d : tensor<?x?xi32>) outs(%init : tensor<?x?xi32>) permutation = [1, 0]
  return %r : tensor<?x?xi32>
}
