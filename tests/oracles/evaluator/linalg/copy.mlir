// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @same_type
// CHECK-NEXT: tensor<2xf32>: 1 -0
func.func @same_type() -> tensor<2xf32> {
  %a = arith.constant dense<[1.0, -0.0]> : tensor<2xf32>
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.copy ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @signed_cast
// CHECK-NEXT: tensor<2xi32>: 1 -1
func.func @signed_cast() -> tensor<2xi32> {
  %a = arith.constant dense<[1, -1]> : tensor<2xi8>
  %init = tensor.empty() : tensor<2xi32>
  %r = linalg.copy ins(%a : tensor<2xi8>) outs(%init : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @unsigned_cast
// CHECK-NEXT: tensor<2xi32>: 1 255
func.func @unsigned_cast() -> tensor<2xi32> {
  %a = arith.constant dense<[1, -1]> : tensor<2xi8>
  %init = tensor.empty() : tensor<2xi32>
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a : tensor<2xi8>) outs(%init : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
