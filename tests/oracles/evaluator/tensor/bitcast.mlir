// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @float
// CHECK-NEXT: tensor<1xf32>: 1
func.func @float() -> tensor<1xf32> {
  %t = arith.constant dense<0x3F800000> : tensor<1xi32>
  %r = tensor.bitcast %t : tensor<1xi32> to tensor<1xf32>
  return %r : tensor<1xf32>
}
