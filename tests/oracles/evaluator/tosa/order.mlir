// RUN: misfold eval %s | FileCheck %s --match-full-lines

!f = tensor<3xf32>
!b = tensor<3xi1>

// CHECK-LABEL: @extremes
// CHECK-NEXT: tensor<3xf32>: 2 nan 3
// CHECK-NEXT: tensor<3xf32>: 1 2 2
// CHECK-NEXT: tensor<3xf32>: 1.5 nan 2.5
// CHECK-NEXT: tensor<3xf32>: 1.5 1.5 2.5
func.func @extremes() -> (!f, !f, !f, !f) {
  %a = arith.constant dense<[1.0, 0x7FC00000, 3.0]> : !f
  %b = arith.constant dense<2.0> : !f
  %r0 = tosa.maximum %a, %b : (!f, !f) -> !f
  %r1 = tosa.minimum %a, %b {nan_mode = IGNORE} : (!f, !f) -> !f
  %r2 = tosa.clamp %a {min_val = 1.5 : f32, max_val = 2.5 : f32} : (!f) -> !f
  %r3 = tosa.clamp %a
      {min_val = 1.5 : f32, max_val = 2.5 : f32, nan_mode = IGNORE} : (!f) -> !f
  return %r0, %r1, %r2, %r3 : !f, !f, !f, !f
}

// CHECK-LABEL: @compares
// CHECK-NEXT: tensor<3xi1>: 1 0 0
// CHECK-NEXT: tensor<3xi1>: 0 0 1
// CHECK-NEXT: tensor<3xi1>: 1 0 1
// CHECK-NEXT: tensor<3xf32>: -0 0 3
func.func @compares() -> (!b, !b, !b, !f) {
  %a = arith.constant dense<[-0.0, 0x7FC00000, 3.0]> : !f
  %b = arith.constant dense<0.0> : !f
  %r0 = tosa.equal %a, %b : (!f, !f) -> !b
  %r1 = tosa.greater %a, %b : (!f, !f) -> !b
  %r2 = tosa.greater_equal %a, %b : (!f, !f) -> !b
  %r3 = tosa.select %r2, %a, %b : (!b, !f, !f) -> !f
  return %r0, %r1, %r2, %r3 : !b, !b, !b, !f
}

// CHECK-LABEL: @argmax
// CHECK-NEXT: tensor<2xi32>: 1 1
// CHECK-NEXT: tensor<2xi32>: 2 1
func.func @argmax() -> (tensor<2xi32>, tensor<2xi32>) {
  %a = arith.constant dense<[[1.0, 0x7FC00000, 3.0], [1.0, 2.0, 2.0]]>
      : tensor<2x3xf32>
  %r0 = tosa.argmax %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  %r1 = tosa.argmax %a {axis = 1 : i32, nan_mode = IGNORE}
      : (tensor<2x3xf32>) -> tensor<2xi32>
  return %r0, %r1 : tensor<2xi32>, tensor<2xi32>
}
