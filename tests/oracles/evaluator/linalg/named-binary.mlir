// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @add
// CHECK-NEXT: tensor<2xi8>: 3 -128
func.func @add() -> tensor<2xi8> {
  %a = arith.constant dense<[1, 127]> : tensor<2xi8>
  %b = arith.constant dense<[2, 1]> : tensor<2xi8>
  %init = tensor.empty() : tensor<2xi8>
  %r = linalg.add
      ins(%a, %b : tensor<2xi8>, tensor<2xi8>) outs(%init : tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: @sub
// CHECK-NEXT: tensor<2xf32>: -2 -0
func.func @sub() -> tensor<2xf32> {
  %a = arith.constant dense<[1.0, -0.0]> : tensor<2xf32>
  %b = arith.constant dense<[3.0, 0.0]> : tensor<2xf32>
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.sub
      ins(%a, %b : tensor<2xf32>, tensor<2xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @mul
// CHECK-NEXT: tensor<2xf32>: 3 -0
func.func @mul() -> tensor<2xf32> {
  %a = arith.constant dense<[1.5, 0.0]> : tensor<2xf32>
  %b = arith.constant dense<[2.0, -1.0]> : tensor<2xf32>
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.mul
      ins(%a, %b : tensor<2xf32>, tensor<2xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @div_float
// CHECK-NEXT: tensor<2xf32>: 0.25 inf
func.func @div_float() -> tensor<2xf32> {
  %a = arith.constant dense<[1.0, 1.0]> : tensor<2xf32>
  %b = arith.constant dense<[4.0, 0.0]> : tensor<2xf32>
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.div
      ins(%a, %b : tensor<2xf32>, tensor<2xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @div_signed
// CHECK-NEXT: tensor<2xi8>: 3 -3
func.func @div_signed() -> tensor<2xi8> {
  %a = arith.constant dense<[7, -7]> : tensor<2xi8>
  %b = arith.constant dense<[2, 2]> : tensor<2xi8>
  %init = tensor.empty() : tensor<2xi8>
  %r = linalg.div
      ins(%a, %b : tensor<2xi8>, tensor<2xi8>) outs(%init : tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: @div_by_zero: undefined: {{.+}}
func.func @div_by_zero() -> tensor<1xi8> {
  %a = arith.constant dense<7> : tensor<1xi8>
  %b = arith.constant dense<0> : tensor<1xi8>
  %init = tensor.empty() : tensor<1xi8>
  %r = linalg.div
      ins(%a, %b : tensor<1xi8>, tensor<1xi8>) outs(%init : tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// CHECK-LABEL: @div_unsigned
// CHECK-NEXT: tensor<2xi8>: 3 124
func.func @div_unsigned() -> tensor<2xi8> {
  %a = arith.constant dense<[7, -7]> : tensor<2xi8>
  %b = arith.constant dense<[2, 2]> : tensor<2xi8>
  %init = tensor.empty() : tensor<2xi8>
  %r = linalg.div_unsigned
      ins(%a, %b : tensor<2xi8>, tensor<2xi8>) outs(%init : tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: @max_signed
// CHECK-NEXT: tensor<2xi8>: 2 1
func.func @max_signed() -> tensor<2xi8> {
  %a = arith.constant dense<[1, -1]> : tensor<2xi8>
  %b = arith.constant dense<[2, 1]> : tensor<2xi8>
  %init = tensor.empty() : tensor<2xi8>
  %r = linalg.max
      ins(%a, %b : tensor<2xi8>, tensor<2xi8>) outs(%init : tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: @max_float
// CHECK-NEXT: tensor<2xf32>: nan 0
func.func @max_float() -> tensor<2xf32> {
  %a = arith.constant dense<[0x7FC00000, -0.0]> : tensor<2xf32>
  %b = arith.constant dense<[1.0, 0.0]> : tensor<2xf32>
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.max
      ins(%a, %b : tensor<2xf32>, tensor<2xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @min_signed
// CHECK-NEXT: tensor<2xi8>: 1 -1
func.func @min_signed() -> tensor<2xi8> {
  %a = arith.constant dense<[1, -1]> : tensor<2xi8>
  %b = arith.constant dense<[2, 1]> : tensor<2xi8>
  %init = tensor.empty() : tensor<2xi8>
  %r = linalg.min
      ins(%a, %b : tensor<2xi8>, tensor<2xi8>) outs(%init : tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: @min_float
// CHECK-NEXT: tensor<2xf32>: nan -0
func.func @min_float() -> tensor<2xf32> {
  %a = arith.constant dense<[0x7FC00000, 0.0]> : tensor<2xf32>
  %b = arith.constant dense<[1.0, -0.0]> : tensor<2xf32>
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.min
      ins(%a, %b : tensor<2xf32>, tensor<2xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @powf
// CHECK-NEXT: tensor<1xf64>: [2.82842712{{[0-9]*}}, 2.82842712{{[0-9]*}}]
func.func @powf() -> tensor<1xf64> {
  %a = arith.constant dense<2.0> : tensor<1xf64>
  %b = arith.constant dense<1.5> : tensor<1xf64>
  %init = tensor.empty() : tensor<1xf64>
  %r = linalg.powf
      ins(%a, %b : tensor<1xf64>, tensor<1xf64>) outs(%init : tensor<1xf64>) -> tensor<1xf64>
  return %r : tensor<1xf64>
}

// CHECK-LABEL: @select
// CHECK-NEXT: tensor<2xi32>: 1 4
func.func @select() -> tensor<2xi32> {
  %a = arith.constant dense<[true, false]> : tensor<2xi1>
  %b = arith.constant dense<[1, 2]> : tensor<2xi32>
  %c = arith.constant dense<[3, 4]> : tensor<2xi32>
  %init = tensor.empty() : tensor<2xi32>
  %r = linalg.select
      ins(%a, %b, %c : tensor<2xi1>, tensor<2xi32>, tensor<2xi32>)
      outs(%init : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
