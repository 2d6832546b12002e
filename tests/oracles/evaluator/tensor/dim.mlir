// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @dynamic
// CHECK-NEXT: index: 0
// CHECK-NEXT: index: 5
func.func @dynamic() -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %t = tensor.empty(%c5) : tensor<0x?xf32>
  %a = tensor.dim %t, %c0 : tensor<0x?xf32>
  %b = tensor.dim %t, %c1 : tensor<0x?xf32>
  return %a, %b : index, index
}

// CHECK-LABEL: @out_of_bounds: undefined: {{.+}}
func.func @out_of_bounds() -> index {
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %d = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  %r = tensor.dim %d, %c2 : tensor<?x?xi32>
  return %r : index
}

// CHECK-LABEL: @negative: undefined: {{.+}}
func.func @negative() -> index {
  %cm1 = arith.constant -1 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %d = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  %r = tensor.dim %d, %cm1 : tensor<?x?xi32>
  return %r : index
}
