// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @isfinite
// CHECK-NEXT: tensor<5xi1>: 1 1 0 0 0
func.func @isfinite() -> tensor<5xi1> {
  %a = arith.constant dense<[-0.0, 65504.0, 0x7C00, 0xFC00, 0x7E00]> : tensor<5xf16>
  %r = math.isfinite %a : tensor<5xf16>
  return %r : tensor<5xi1>
}

// CHECK-LABEL: @isinf
// CHECK-NEXT: tensor<5xi1>: 0 0 1 1 0
func.func @isinf() -> tensor<5xi1> {
  %a = arith.constant dense<[-0.0, 65504.0, 0x7C00, 0xFC00, 0x7E00]> : tensor<5xf16>
  %r = math.isinf %a : tensor<5xf16>
  return %r : tensor<5xi1>
}

// CHECK-LABEL: @isnan
// CHECK-NEXT: tensor<5xi1>: 0 0 0 0 1
func.func @isnan() -> tensor<5xi1> {
  %a = arith.constant dense<[-0.0, 65504.0, 0x7C00, 0xFC00, 0x7E00]> : tensor<5xf16>
  %r = math.isnan %a : tensor<5xf16>
  return %r : tensor<5xi1>
}

// CHECK-LABEL: @isnormal
// CHECK-NEXT: tensor<5xi1>: 0 0 1 0 0
func.func @isnormal() -> tensor<5xi1> {
  %a = arith.constant dense<[-0.0, 0x83FF, 0x8400, 0xFC00, 0x7E00]> : tensor<5xf16>
  %r = math.isnormal %a : tensor<5xf16>
  return %r : tensor<5xi1>
}
