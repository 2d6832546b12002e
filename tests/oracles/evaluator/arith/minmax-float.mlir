// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @maximumf
// CHECK-NEXT: tensor<5xf32>: 2 1 nan nan nan
func.func @maximumf() -> tensor<5xf32> {
  %a = arith.constant dense<[1.0, 1.0, 0x7FC00000, 4.0, 0x7FC00000]> : tensor<5xf32>
  %b = arith.constant dense<[2.0, 0xFF800000, 3.0, 0x7FC00000, 0x7FC00000]> : tensor<5xf32>
  %r = arith.maximumf %a, %b : tensor<5xf32>
  return %r : tensor<5xf32>
}

// CHECK-LABEL: @maximumf_zeros
// CHECK-NEXT: tensor<3xf32>: 0 0 -0
func.func @maximumf_zeros() -> tensor<3xf32> {
  %a = arith.constant dense<[0.0, -0.0, -0.0]> : tensor<3xf32>
  %b = arith.constant dense<[-0.0, 0.0, -0.0]> : tensor<3xf32>
  %r = arith.maximumf %a, %b : tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @minimumf
// CHECK-NEXT: tensor<5xf32>: 1 -inf nan nan nan
func.func @minimumf() -> tensor<5xf32> {
  %a = arith.constant dense<[1.0, 1.0, 0x7FC00000, 4.0, 0x7FC00000]> : tensor<5xf32>
  %b = arith.constant dense<[2.0, 0xFF800000, 3.0, 0x7FC00000, 0x7FC00000]> : tensor<5xf32>
  %r = arith.minimumf %a, %b : tensor<5xf32>
  return %r : tensor<5xf32>
}

// CHECK-LABEL: @minimumf_zeros
// CHECK-NEXT: tensor<3xf32>: -0 -0 -0
func.func @minimumf_zeros() -> tensor<3xf32> {
  %a = arith.constant dense<[0.0, -0.0, -0.0]> : tensor<3xf32>
  %b = arith.constant dense<[-0.0, 0.0, -0.0]> : tensor<3xf32>
  %r = arith.minimumf %a, %b : tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @maxnumf
// CHECK-NEXT: tensor<5xf32>: 2 1 3 4 nan
func.func @maxnumf() -> tensor<5xf32> {
  %a = arith.constant dense<[1.0, 1.0, 0x7FC00000, 4.0, 0x7FC00000]> : tensor<5xf32>
  %b = arith.constant dense<[2.0, 0xFF800000, 3.0, 0x7FC00000, 0x7FC00000]> : tensor<5xf32>
  %r = arith.maxnumf %a, %b : tensor<5xf32>
  return %r : tensor<5xf32>
}

// CHECK-LABEL: @maxnumf_zeros
// CHECK-NEXT: tensor<3xf32>: [-0, 0] [-0, 0] -0
func.func @maxnumf_zeros() -> tensor<3xf32> {
  %a = arith.constant dense<[0.0, -0.0, -0.0]> : tensor<3xf32>
  %b = arith.constant dense<[-0.0, 0.0, -0.0]> : tensor<3xf32>
  %r = arith.maxnumf %a, %b : tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @minnumf
// CHECK-NEXT: tensor<5xf32>: 1 -inf 3 4 nan
func.func @minnumf() -> tensor<5xf32> {
  %a = arith.constant dense<[1.0, 1.0, 0x7FC00000, 4.0, 0x7FC00000]> : tensor<5xf32>
  %b = arith.constant dense<[2.0, 0xFF800000, 3.0, 0x7FC00000, 0x7FC00000]> : tensor<5xf32>
  %r = arith.minnumf %a, %b : tensor<5xf32>
  return %r : tensor<5xf32>
}

// CHECK-LABEL: @minnumf_zeros
// CHECK-NEXT: tensor<3xf32>: [-0, 0] [-0, 0] -0
func.func @minnumf_zeros() -> tensor<3xf32> {
  %a = arith.constant dense<[0.0, -0.0, -0.0]> : tensor<3xf32>
  %b = arith.constant dense<[-0.0, 0.0, -0.0]> : tensor<3xf32>
  %r = arith.minnumf %a, %b : tensor<3xf32>
  return %r : tensor<3xf32>
}
