// RUN: misfold eval %s | FileCheck %s --match-full-lines

// The scale is 1 / sqrt(4), so this is (10 + 20 e) / (1 + e) = 17.31059.
// CHECK-LABEL: @default_scale
// CHECK-NEXT: !torch.vtensor<[1,1],f32>: [17.310{{[0-5][0-9]*}}, 17.310{{[6-9][0-9]*}}]
func.func @default_scale() -> !torch.vtensor<[1,1],f32> {
  %0 = "torch.constant.none"() : () -> !torch.none
  %1 = "torch.vtensor.literal"() <{value = dense<0.5> : tensor<1x4xf32>}> : () -> !torch.vtensor<[1,4],f32>
  %2 = "torch.vtensor.literal"() <{value = dense<[[0.0, 0.0, 0.0, 0.0], [1.0, 1.0, 1.0, 1.0]]> : tensor<2x4xf32>}> : () -> !torch.vtensor<[2,4],f32>
  %3 = "torch.vtensor.literal"() <{value = dense<[[10.0], [20.0]]> : tensor<2x1xf32>}> : () -> !torch.vtensor<[2,1],f32>
  %4 = "torch.constant.float"() <{value = 0.0 : f64}> : () -> !torch.float
  %5 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
  %6 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
  %7 = "torch.aten.scaled_dot_product_attention"(%1, %2, %3, %0, %4, %5, %0, %6)
    : (!torch.vtensor<[1,4],f32>, !torch.vtensor<[2,4],f32>, !torch.vtensor<[2,1],f32>, !torch.none, !torch.float, !torch.bool, !torch.none, !torch.bool) -> !torch.vtensor<[1,1],f32>
  return %7 : !torch.vtensor<[1,1],f32>
}

// The causal mask is aligned to the top left corner of the scores.
// CHECK-LABEL: @causal
// CHECK-NEXT: !torch.vtensor<[2,1],f32>: [9.999{{[0-9]*}}, 10.000{{[0-9]*}}] [14.999{{[0-9]*}}, 15.000{{[0-9]*}}]
func.func @causal() -> !torch.vtensor<[2,1],f32> {
  %0 = "torch.constant.none"() : () -> !torch.none
  %1 = "torch.vtensor.literal"() <{value = dense<0.0> : tensor<2x1xf32>}> : () -> !torch.vtensor<[2,1],f32>
  %2 = "torch.vtensor.literal"() <{value = dense<0.0> : tensor<3x1xf32>}> : () -> !torch.vtensor<[3,1],f32>
  %3 = "torch.vtensor.literal"() <{value = dense<[[10.0], [20.0], [90.0]]> : tensor<3x1xf32>}> : () -> !torch.vtensor<[3,1],f32>
  %4 = "torch.constant.float"() <{value = 0.0 : f64}> : () -> !torch.float
  %5 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
  %6 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
  %7 = "torch.aten.scaled_dot_product_attention"(%1, %2, %3, %0, %4, %5, %0, %6)
    : (!torch.vtensor<[2,1],f32>, !torch.vtensor<[3,1],f32>, !torch.vtensor<[3,1],f32>, !torch.none, !torch.float, !torch.bool, !torch.none, !torch.bool) -> !torch.vtensor<[2,1],f32>
  return %7 : !torch.vtensor<[2,1],f32>
}

// Adjacent query heads share one key and value head.
// CHECK-LABEL: @groups
// CHECK-NEXT: !torch.vtensor<[4,1,1],f32>: [9.999{{[0-9]*}}, 10.000{{[0-9]*}}] [9.999{{[0-9]*}}, 10.000{{[0-9]*}}] [19.999{{[0-9]*}}, 20.000{{[0-9]*}}] [19.999{{[0-9]*}}, 20.000{{[0-9]*}}]
func.func @groups() -> !torch.vtensor<[4,1,1],f32> {
  %0 = "torch.constant.none"() : () -> !torch.none
  %1 = "torch.vtensor.literal"() <{value = dense<0.0> : tensor<4x1x1xf32>}> : () -> !torch.vtensor<[4,1,1],f32>
  %2 = "torch.vtensor.literal"() <{value = dense<0.0> : tensor<2x1x1xf32>}> : () -> !torch.vtensor<[2,1,1],f32>
  %3 = "torch.vtensor.literal"() <{value = dense<[[[10.0]], [[20.0]]]> : tensor<2x1x1xf32>}> : () -> !torch.vtensor<[2,1,1],f32>
  %4 = "torch.constant.float"() <{value = 0.0 : f64}> : () -> !torch.float
  %5 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
  %6 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
  %7 = "torch.aten.scaled_dot_product_attention"(%1, %2, %3, %0, %4, %5, %0, %6)
    : (!torch.vtensor<[4,1,1],f32>, !torch.vtensor<[2,1,1],f32>, !torch.vtensor<[2,1,1],f32>, !torch.none, !torch.float, !torch.bool, !torch.none, !torch.bool) -> !torch.vtensor<[4,1,1],f32>
  return %7 : !torch.vtensor<[4,1,1],f32>
}
