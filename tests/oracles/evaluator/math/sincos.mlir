// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @sincos
// CHECK-NEXT: tensor<2xf32>: -0 [0.84147{{[0-9]+}}, 0.84147{{[0-9]+}}]
// CHECK-NEXT: tensor<2xf32>: 1 [0.54030{{[0-9]+}}, 0.54030{{[0-9]+}}]
func.func @sincos() -> (tensor<2xf32>, tensor<2xf32>) {
  %a = arith.constant dense<[-0.0, 1.0]> : tensor<2xf32>
  %sin, %cos = math.sincos %a : tensor<2xf32>
  return %sin, %cos : tensor<2xf32>, tensor<2xf32>
}
