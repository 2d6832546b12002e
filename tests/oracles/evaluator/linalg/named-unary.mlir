// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @abs
// CHECK-NEXT: tensor<2xf32>: 1.5 0
func.func @abs() -> tensor<2xf32> {
  %a = arith.constant dense<[-1.5, -0.0]> : tensor<2xf32>
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.abs ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @ceil
// CHECK-NEXT: tensor<2xf32>: 2 -0
func.func @ceil() -> tensor<2xf32> {
  %a = arith.constant dense<[1.25, -0.5]> : tensor<2xf32>
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.ceil ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @floor
// CHECK-NEXT: tensor<2xf32>: 1 -1
func.func @floor() -> tensor<2xf32> {
  %a = arith.constant dense<[1.75, -0.5]> : tensor<2xf32>
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.floor ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @negf
// CHECK-NEXT: tensor<2xf32>: -1 -0
func.func @negf() -> tensor<2xf32> {
  %a = arith.constant dense<[1.0, 0.0]> : tensor<2xf32>
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.negf ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @reciprocal
// CHECK-NEXT: tensor<2xf32>: 0.25 -inf
func.func @reciprocal() -> tensor<2xf32> {
  %a = arith.constant dense<[4.0, -0.0]> : tensor<2xf32>
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.reciprocal ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @round
// CHECK-NEXT: tensor<2xf32>: 3 -1
func.func @round() -> tensor<2xf32> {
  %a = arith.constant dense<[2.5, -0.5]> : tensor<2xf32>
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.round ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @sqrt
// CHECK-NEXT: tensor<2xf32>: 2.5 nan
func.func @sqrt() -> tensor<2xf32> {
  %a = arith.constant dense<[6.25, -1.0]> : tensor<2xf32>
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.sqrt ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @square
// CHECK-NEXT: tensor<2xf32>: 9 0.25
func.func @square() -> tensor<2xf32> {
  %a = arith.constant dense<[-3.0, 0.5]> : tensor<2xf32>
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.square ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @exp
// CHECK-NEXT: tensor<1xf64>: [1.64872127{{[0-9]*}}, 1.64872127{{[0-9]*}}]
func.func @exp() -> tensor<1xf64> {
  %a = arith.constant dense<0.5> : tensor<1xf64>
  %init = tensor.empty() : tensor<1xf64>
  %r = linalg.exp ins(%a : tensor<1xf64>) outs(%init : tensor<1xf64>) -> tensor<1xf64>
  return %r : tensor<1xf64>
}

// CHECK-LABEL: @log
// CHECK-NEXT: tensor<1xf64>: [-0.69314718{{[0-9]*}}, -0.69314718{{[0-9]*}}]
func.func @log() -> tensor<1xf64> {
  %a = arith.constant dense<0.5> : tensor<1xf64>
  %init = tensor.empty() : tensor<1xf64>
  %r = linalg.log ins(%a : tensor<1xf64>) outs(%init : tensor<1xf64>) -> tensor<1xf64>
  return %r : tensor<1xf64>
}

// CHECK-LABEL: @rsqrt
// CHECK-NEXT: tensor<1xf64>: [1.41421356{{[0-9]*}}, 1.41421356{{[0-9]*}}]
func.func @rsqrt() -> tensor<1xf64> {
  %a = arith.constant dense<0.5> : tensor<1xf64>
  %init = tensor.empty() : tensor<1xf64>
  %r = linalg.rsqrt ins(%a : tensor<1xf64>) outs(%init : tensor<1xf64>) -> tensor<1xf64>
  return %r : tensor<1xf64>
}

// CHECK-LABEL: @tanh
// CHECK-NEXT: tensor<1xf64>: [0.46211715{{[0-9]*}}, 0.46211715{{[0-9]*}}]
func.func @tanh() -> tensor<1xf64> {
  %a = arith.constant dense<0.5> : tensor<1xf64>
  %init = tensor.empty() : tensor<1xf64>
  %r = linalg.tanh ins(%a : tensor<1xf64>) outs(%init : tensor<1xf64>) -> tensor<1xf64>
  return %r : tensor<1xf64>
}

// CHECK-LABEL: @erf
// CHECK-NEXT: tensor<1xf64>: [0.52049987{{[0-9]*}}, 0.52049987{{[0-9]*}}]
func.func @erf() -> tensor<1xf64> {
  %a = arith.constant dense<0.5> : tensor<1xf64>
  %init = tensor.empty() : tensor<1xf64>
  %r = linalg.erf ins(%a : tensor<1xf64>) outs(%init : tensor<1xf64>) -> tensor<1xf64>
  return %r : tensor<1xf64>
}
