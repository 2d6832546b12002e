// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @rows
// CHECK-NEXT: tensor<3x2xi32>: 1 2 1 2 1 2
func.func @rows() -> tensor<3x2xi32> {
  %a = arith.constant dense<[1, 2]> : tensor<2xi32>
  %init = tensor.empty() : tensor<3x2xi32>
  %r = linalg.broadcast
      ins(%a : tensor<2xi32>) outs(%init : tensor<3x2xi32>) dimensions = [0]
  return %r : tensor<3x2xi32>
}

// CHECK-LABEL: @columns
// CHECK-NEXT: tensor<2x3xi32>: 1 1 1 2 2 2
func.func @columns() -> tensor<2x3xi32> {
  %a = arith.constant dense<[1, 2]> : tensor<2xi32>
  %init = tensor.empty() : tensor<2x3xi32>
  %r = linalg.broadcast
      ins(%a : tensor<2xi32>) outs(%init : tensor<2x3xi32>) dimensions = [1]
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: @both_sides
// CHECK-NEXT: tensor<2x2x2xi32>: 1 1 2 2 1 1 2 2
func.func @both_sides() -> tensor<2x2x2xi32> {
  %a = arith.constant dense<[1, 2]> : tensor<2xi32>
  %init = tensor.empty() : tensor<2x2x2xi32>
  %r = linalg.broadcast
      ins(%a : tensor<2xi32>) outs(%init : tensor<2x2x2xi32>) dimensions = [0, 2]
  return %r : tensor<2x2x2xi32>
}

// CHECK-LABEL: @rank_0
// CHECK-NEXT: tensor<2xi32>: 7 7
func.func @rank_0() -> tensor<2xi32> {
  %a = arith.constant dense<7> : tensor<i32>
  %init = tensor.empty() : tensor<2xi32>
  %r = linalg.broadcast ins(%a : tensor<i32>) outs(%init : tensor<2xi32>) dimensions = [0]
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @empty
// CHECK-NEXT: tensor<2x0xi32>:
func.func @empty() -> tensor<2x0xi32> {
  %a = arith.constant dense<[1, 2]> : tensor<2xi32>
  %init = tensor.empty() : tensor<2x0xi32>
  %r = linalg.broadcast
      ins(%a : tensor<2xi32>) outs(%init : tensor<2x0xi32>) dimensions = [1]
  return %r : tensor<2x0xi32>
}
