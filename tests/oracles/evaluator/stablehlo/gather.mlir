// RUN: misfold eval %s | FileCheck %s --match-full-lines

// The starts 5 and -1 are clamped, so that the whole slice fits.
// CHECK-LABEL: @clamped
// CHECK-NEXT: tensor<3x2xi32>: 20 30 30 40 10 20
func.func @clamped() -> tensor<3x2xi32> {
  %0 = "stablehlo.constant"() <{value = dense<[10, 20, 30, 40]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %1 = "stablehlo.constant"() <{value = dense<[1, 5, -1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %2 = "stablehlo.gather"(%0, %1) <{slice_sizes = array<i64: 2>,
      dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>}>
    : (tensor<4xi32>, tensor<3xi32>) -> tensor<3x2xi32>
  return %2 : tensor<3x2xi32>
}

// Row b of the indices goes with row b of the operand. 255 is not -1.
// CHECK-LABEL: @batched_and_unsigned
// CHECK-NEXT: tensor<2x2xi32>: 3 1 5 6
func.func @batched_and_unsigned() -> tensor<2x2xi32> {
  %0 = "stablehlo.constant"() <{value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %1 = "stablehlo.constant"() <{value = dense<[[[2, 0], [1, 255]]]> : tensor<1x2x2xui8>}> : () -> tensor<1x2x2xui8>
  %2 = "stablehlo.gather"(%0, %1) <{slice_sizes = array<i64: 1, 1>,
      dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0],
                                            start_indices_batching_dims = [1], start_index_map = [1]>}>
    : (tensor<2x3xi32>, tensor<1x2x2xui8>) -> tensor<2x2xi32>
  return %2 : tensor<2x2xi32>
}

// CHECK: @broken_promise: undefined: {{.*}} the indices are not sorted
func.func @broken_promise() -> tensor<2xi32> {
  %0 = "stablehlo.constant"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "stablehlo.gather"(%0, %0) <{slice_sizes = array<i64: 1>, indices_are_sorted = true,
      dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}>
    : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// No verifier has seen this op.
// CHECK: @malformed: undefined: stablehlo.gather: {{.*}}
func.func @malformed() -> tensor<2xi32> {
  %0 = "stablehlo.constant"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "stablehlo.gather"(%0, %0) <{slice_sizes = array<i64: 1>,
      dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [7], index_vector_dim = 1>}>
    : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK: @used_too_early: undefined: stablehlo.case: a region is malformed{{.*}}
func.func @used_too_early() -> tensor<i32> {
  %0 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %1 = "stablehlo.case"(%0) ({
    %2 = "stablehlo.negate"(%3) : (tensor<i32>) -> tensor<i32>
    %3 = "stablehlo.negate"(%0) : (tensor<i32>) -> tensor<i32>
    "stablehlo.return"(%2) : (tensor<i32>) -> ()
  }) : (tensor<i32>) -> tensor<i32>
  return %1 : tensor<i32>
}
