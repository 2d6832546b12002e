// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @rank_0
// CHECK-NEXT: tensor<f32>: uninitialised
func.func @rank_0() -> tensor<f32> {
  %r = tensor.empty() : tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @dynamic
// CHECK-NEXT: tensor<?x1x?xi8> of sizes [2, 1, 1]: uninitialised uninitialised
func.func @dynamic() -> tensor<?x1x?xi8> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = tensor.empty(%c2, %c1) : tensor<?x1x?xi8>
  return %r : tensor<?x1x?xi8>
}

// CHECK-LABEL: @no_elements
// CHECK-NEXT: tensor<3x?xi8> of sizes [3, 0]:
func.func @no_elements() -> tensor<3x?xi8> {
  %c0 = arith.constant 0 : index
  %r = tensor.empty(%c0) : tensor<3x?xi8>
  return %r : tensor<3x?xi8>
}

// CHECK-LABEL: @negative_size: undefined: {{.+}}
func.func @negative_size() -> tensor<?xi8> {
  %cm1 = arith.constant -1 : index
  %r = tensor.empty(%cm1) : tensor<?xi8>
  return %r : tensor<?xi8>
}

// CHECK-LABEL: @poison_size: undefined: {{.+}}
func.func @poison_size() -> tensor<?xi8> {
  %p = ub.poison : index
  %r = tensor.empty(%p) : tensor<?xi8>
  return %r : tensor<?xi8>
}
