// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @rows
// CHECK-NEXT: tensor<2x2xf32>: [0.268{{[0-9]*}}, 0.268{{[0-9]*}}] [0.731{{[0-9]*}}, 0.731{{[0-9]*}}] [0.880{{[0-9]*}}, 0.880{{[0-9]*}}] [0.119{{[0-9]*}}, 0.119{{[0-9]*}}]
func.func @rows() -> tensor<2x2xf32> {
  %a = arith.constant dense<[[1.0, 2.0], [3.0, 1.0]]> : tensor<2x2xf32>
  %init = tensor.empty() : tensor<2x2xf32>
  %r = linalg.softmax dimension(1)
      ins(%a : tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: @columns
// CHECK-NEXT: tensor<2x2xf32>: [0.119{{[0-9]*}}, 0.119{{[0-9]*}}] [0.731{{[0-9]*}}, 0.731{{[0-9]*}}] [0.880{{[0-9]*}}, 0.880{{[0-9]*}}] [0.268{{[0-9]*}}, 0.268{{[0-9]*}}]
func.func @columns() -> tensor<2x2xf32> {
  %a = arith.constant dense<[[1.0, 2.0], [3.0, 1.0]]> : tensor<2x2xf32>
  %init = tensor.empty() : tensor<2x2xf32>
  %r = linalg.softmax dimension(0)
      ins(%a : tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: @large_scores
// CHECK-NEXT: tensor<2xf64>: [0.268941{{[0-9]*}}, 0.268941{{[0-9]*}}] [0.731058{{[0-9]*}}, 0.731058{{[0-9]*}}]
func.func @large_scores() -> tensor<2xf64> {
  %a = arith.constant dense<[1000.0, 1001.0]> : tensor<2xf64>
  %init = tensor.empty() : tensor<2xf64>
  %r = linalg.softmax dimension(0)
      ins(%a : tensor<2xf64>) outs(%init : tensor<2xf64>) -> tensor<2xf64>
  return %r : tensor<2xf64>
}

// CHECK-LABEL: @nan
// CHECK-NEXT: tensor<2xf32>: nan nan
func.func @nan() -> tensor<2xf32> {
  %a = arith.constant dense<[1.0, 0x7FC00000]> : tensor<2xf32>
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.softmax dimension(0)
      ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// Subtracting the maximum computes -inf - -inf, which is NaN.
// CHECK-LABEL: @all_masked
// CHECK-NEXT: tensor<2xf32>: nan nan
func.func @all_masked() -> tensor<2xf32> {
  %a = arith.constant dense<[0xFF800000, 0xFF800000]> : tensor<2xf32>
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.softmax dimension(0)
      ins(%a : tensor<2xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @empty
// CHECK-NEXT: tensor<2x0xf32>:
func.func @empty() -> tensor<2x0xf32> {
  %a = arith.constant dense<> : tensor<2x0xf32>
  %init = tensor.empty() : tensor<2x0xf32>
  %r = linalg.softmax dimension(1)
      ins(%a : tensor<2x0xf32>) outs(%init : tensor<2x0xf32>) -> tensor<2x0xf32>
  return %r : tensor<2x0xf32>
}
