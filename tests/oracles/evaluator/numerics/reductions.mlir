// RUN: misfold eval %s | FileCheck %s --match-full-lines

// A reduction may be reordered and its products fused. It is exact if every
// partial sum is representable, and bounded otherwise.

// Whether %sum may be below %low, and whether it may be above %high.
func.func private @outside(%sum: tensor<f32>, %low: f32, %high: f32) -> (i1, i1) {
  %s = tensor.extract %sum[] : tensor<f32>
  %below = arith.cmpf olt, %s, %low : f32
  %above = arith.cmpf ogt, %s, %high : f32
  return %below, %above : i1, i1
}

// CHECK-LABEL: @dyadic
// CHECK-NEXT: tensor<f32>: 6.75
func.func @dyadic() -> tensor<f32> {
  %a = arith.constant dense<[0.5, 1.25, -3.0, 8.0]> : tensor<4xf32>
  %init = arith.constant dense<0.0> : tensor<f32>
  %r = linalg.reduce { arith.addf }
      ins(%a : tensor<4xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}

// CHECK-LABEL: @zero_sum
// CHECK-NEXT: tensor<f32>: [-0, 0]
func.func @zero_sum() -> tensor<f32> {
  %a = arith.constant dense<[1.0, -1.0]> : tensor<2xf32>
  %init = arith.constant dense<0.0> : tensor<f32>
  %r = linalg.reduce { arith.addf }
      ins(%a : tensor<2xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}

// CHECK-LABEL: @fills_f16
// CHECK-NEXT: tensor<f16>: 2047
func.func @fills_f16() -> tensor<f16> {
  %a = arith.constant dense<[1024.0, 1000.0, 23.0]> : tensor<3xf16>
  %init = arith.constant dense<0.0> : tensor<f16>
  %r = linalg.reduce { arith.addf }
      ins(%a : tensor<3xf16>) outs(%init : tensor<f16>) dimensions = [0]
  return %r : tensor<f16>
}

// CHECK-LABEL: @fills_bf16
// CHECK-NEXT: tensor<bf16>: 255
func.func @fills_bf16() -> tensor<bf16> {
  %a = arith.constant dense<[128.0, 100.0, 27.0]> : tensor<3xbf16>
  %init = arith.constant dense<0.0> : tensor<bf16>
  %r = linalg.reduce { arith.addf }
      ins(%a : tensor<3xbf16>) outs(%init : tensor<bf16>) dimensions = [0]
  return %r : tensor<bf16>
}

// 256 from the left, 258 from the right.
// CHECK-LABEL: @outgrows_bf16
// CHECK-NEXT: tensor<bf16>: {{\[[^ ]+, [^ ]+\]}}
func.func @outgrows_bf16() -> tensor<bf16> {
  %a = arith.constant dense<[256.0, 1.0, 1.0]> : tensor<3xbf16>
  %init = arith.constant dense<0.0> : tensor<bf16>
  %r = linalg.reduce { arith.addf }
      ins(%a : tensor<3xbf16>) outs(%init : tensor<bf16>) dimensions = [0]
  return %r : tensor<bf16>
}

// CHECK-LABEL: @inexact
// CHECK-NEXT: tensor<f32>: [0.6{{[0-9]*}}, 0.65{{[0-9]*}}]
func.func @inexact() -> tensor<f32> {
  %a = arith.constant dense<[0.1, 0.2, 0.35]> : tensor<3xf32>
  %init = arith.constant dense<0.0> : tensor<f32>
  %r = linalg.reduce { arith.addf }
      ins(%a : tensor<3xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}

// CHECK-LABEL: @init_counts
// CHECK-NEXT: tensor<bf16>: {{\[[^ ]+, [^ ]+\]}}
func.func @init_counts() -> tensor<bf16> {
  %a = arith.constant dense<[1.0, 1.0]> : tensor<2xbf16>
  %init = arith.constant dense<256.0> : tensor<bf16>
  %r = linalg.reduce { arith.addf }
      ins(%a : tensor<2xbf16>) outs(%init : tensor<bf16>) dimensions = [0]
  return %r : tensor<bf16>
}

// CHECK-LABEL: @nan
// CHECK-NEXT: tensor<f32>: nan
func.func @nan() -> tensor<f32> {
  %a = arith.constant dense<[1.0, 0x7FC00000]> : tensor<2xf32>
  %init = arith.constant dense<0.0> : tensor<f32>
  %r = linalg.reduce { arith.addf }
      ins(%a : tensor<2xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}

// CHECK-LABEL: @infinity
// CHECK-NEXT: tensor<f32>: inf
func.func @infinity() -> tensor<f32> {
  %a = arith.constant dense<[1.0, 0x7F800000]> : tensor<2xf32>
  %init = arith.constant dense<0.0> : tensor<f32>
  %r = linalg.reduce { arith.addf }
      ins(%a : tensor<2xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}

// CHECK-LABEL: @opposite_infinities
// CHECK-NEXT: tensor<f32>: nan
func.func @opposite_infinities() -> tensor<f32> {
  %a = arith.constant dense<[0x7F800000, 1.0, 0xFF800000]> : tensor<3xf32>
  %init = arith.constant dense<0.0> : tensor<f32>
  %r = linalg.reduce { arith.addf }
      ins(%a : tensor<3xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}

// CHECK-LABEL: @may_overflow
// CHECK-NEXT: tensor<f16>: unknown
func.func @may_overflow() -> tensor<f16> {
  %a = arith.constant dense<[60000.0, -60000.0, 60000.0]> : tensor<3xf16>
  %init = arith.constant dense<0.0> : tensor<f16>
  %r = linalg.reduce { arith.addf }
      ins(%a : tensor<3xf16>) outs(%init : tensor<f16>) dimensions = [0]
  return %r : tensor<f16>
}

// CHECK-LABEL: @product_may_overflow
// CHECK-NEXT: tensor<f16>: unknown
func.func @product_may_overflow() -> tensor<f16> {
  %a = arith.constant dense<[256.0, 0.00390625, 256.0]> : tensor<3xf16>
  %init = arith.constant dense<1.0> : tensor<f16>
  %r = linalg.reduce { arith.mulf }
      ins(%a : tensor<3xf16>) outs(%init : tensor<f16>) dimensions = [0]
  return %r : tensor<f16>
}

// The sum is 0, 1 or 2, depending on the order.
// CHECK-LABEL: @bound_holds_every_order
// CHECK-NEXT: i1: unknown
// CHECK-NEXT: i1: unknown
func.func @bound_holds_every_order() -> (i1, i1) {
  %t = arith.constant dense<[16777216.0, 1.0, 1.0, -16777216.0]> : tensor<4xf32>
  %init = arith.constant dense<0.0> : tensor<f32>
  %sum = linalg.reduce { arith.addf } ins(%t : tensor<4xf32>) outs(%init : tensor<f32>) dimensions = [0]
  %low = arith.constant 0.5 : f32
  %high = arith.constant 1.5 : f32
  %r:2 = call @outside(%sum, %low, %high) : (tensor<f32>, f32, f32) -> (i1, i1)
  return %r#0, %r#1 : i1, i1
}

// n * u * sum(|x|) is about 10.
// CHECK-LABEL: @bound_is_tight
// CHECK-NEXT: i1: 0
// CHECK-NEXT: i1: 0
func.func @bound_is_tight() -> (i1, i1) {
  %t = arith.constant dense<[16777216.0, 1.0, 1.0, -16777216.0]> : tensor<4xf32>
  %init = arith.constant dense<0.0> : tensor<f32>
  %sum = linalg.reduce { arith.addf } ins(%t : tensor<4xf32>) outs(%init : tensor<f32>) dimensions = [0]
  %low = arith.constant -16.0 : f32
  %high = arith.constant 20.0 : f32
  %r:2 = call @outside(%sum, %low, %high) : (tensor<f32>, f32, f32) -> (i1, i1)
  return %r#0, %r#1 : i1, i1
}

// 0 if the product is rounded, 1 if it is fused.
// CHECK-LABEL: @products_may_fuse
// CHECK-NEXT: i1: unknown
// CHECK-NEXT: i1: unknown
func.func @products_may_fuse() -> (i1, i1) {
  %t = arith.constant dense<4097.0> : tensor<1xf32>
  %init = arith.constant dense<-16785408.0> : tensor<f32>
  %sum = linalg.dot ins(%t, %t : tensor<1xf32>, tensor<1xf32>) outs(%init : tensor<f32>) -> tensor<f32>
  %low = arith.constant 0.25 : f32
  %high = arith.constant 0.75 : f32
  %r:2 = call @outside(%sum, %low, %high) : (tensor<f32>, f32, f32) -> (i1, i1)
  return %r#0, %r#1 : i1, i1
}

// CHECK-LABEL: @exact_dot
// CHECK-NEXT: tensor<f32>: -4.875
func.func @exact_dot() -> tensor<f32> {
  %a = arith.constant dense<[0.5, 3.0]> : tensor<2xf32>
  %b = arith.constant dense<[0.25, -2.0]> : tensor<2xf32>
  %init = arith.constant dense<1.0> : tensor<f32>
  %r = linalg.dot
      ins(%a, %b : tensor<2xf32>, tensor<2xf32>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @loop_keeps_its_order
// CHECK-NEXT: bf16: 256
func.func @loop_keeps_its_order() -> bf16 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %init = arith.constant 256.0 : bf16
  %one = arith.constant 1.0 : bf16
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%acc = %init) -> bf16 {
    %s = arith.addf %acc, %one : bf16
    scf.yield %s : bf16
  }
  return %r : bf16
}
