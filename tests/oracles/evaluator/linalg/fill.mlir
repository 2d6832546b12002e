// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @tensor
// CHECK-NEXT: tensor<2xf32>: -0 -0
func.func @tensor() -> tensor<2xf32> {
  %a = arith.constant -0.0 : f32
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.fill ins(%a : f32) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @rank_0
// CHECK-NEXT: tensor<i32>: 7
func.func @rank_0() -> tensor<i32> {
  %a = arith.constant 7 : i32
  %init = arith.constant dense<1> : tensor<i32>
  %r = linalg.fill ins(%a : i32) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: @empty
// CHECK-NEXT: tensor<?xi32> of sizes [0]:
func.func @empty() -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %v = arith.constant 9 : i32
  %init = tensor.empty(%c0) : tensor<?xi32>
  %r = linalg.fill ins(%v : i32) outs(%init : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
