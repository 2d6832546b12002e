// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @unary
// CHECK-NEXT: tensor<2xf32>: 1 -2
func.func @unary() -> tensor<2xf32> {
  %a = arith.constant dense<[1.5, -1.5]> : tensor<2xf32>
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.elementwise kind=#linalg.elementwise_kind<floor>
      ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @max_signed
// CHECK-NEXT: tensor<2xi8>: 2 1
func.func @max_signed() -> tensor<2xi8> {
  %a = arith.constant dense<[1, -1]> : tensor<2xi8>
  %b = arith.constant dense<[2, 1]> : tensor<2xi8>
  %init = tensor.empty() : tensor<2xi8>
  %r = linalg.elementwise kind=#linalg.elementwise_kind<max_signed>
      ins(%a, %b : tensor<2xi8>, tensor<2xi8>) outs(%init : tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: @max_unsigned
// CHECK-NEXT: tensor<2xi8>: 2 -1
func.func @max_unsigned() -> tensor<2xi8> {
  %a = arith.constant dense<[1, -1]> : tensor<2xi8>
  %b = arith.constant dense<[2, 1]> : tensor<2xi8>
  %init = tensor.empty() : tensor<2xi8>
  %r = linalg.elementwise kind=#linalg.elementwise_kind<max_unsigned>
      ins(%a, %b : tensor<2xi8>, tensor<2xi8>) outs(%init : tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: @ternary
// CHECK-NEXT: tensor<2xi32>: 1 4
func.func @ternary() -> tensor<2xi32> {
  %a = arith.constant dense<[true, false]> : tensor<2xi1>
  %b = arith.constant dense<[1, 2]> : tensor<2xi32>
  %c = arith.constant dense<[3, 4]> : tensor<2xi32>
  %init = tensor.empty() : tensor<2xi32>
  %r = linalg.elementwise kind=#linalg.elementwise_kind<select>
      ins(%a, %b, %c : tensor<2xi1>, tensor<2xi32>, tensor<2xi32>)
      outs(%init : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @with_maps
// CHECK-NEXT: tensor<2x3xi32>: -9 -7 -5 -18 -16 -14
func.func @with_maps() -> tensor<2x3xi32> {
  %a = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %b = arith.constant dense<[10, 20]> : tensor<2xi32>
  %init = tensor.empty() : tensor<2x3xi32>
  %r = linalg.elementwise kind=#linalg.elementwise_kind<sub>
      indexing_maps = [affine_map<(i, j) -> (j, i)>,
                       affine_map<(i, j) -> (i)>,
                       affine_map<(i, j) -> (i, j)>]
      ins(%a, %b : tensor<3x2xi32>, tensor<2xi32>)
      outs(%init : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
