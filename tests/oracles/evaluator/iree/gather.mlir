// RUN: misfold eval %s | FileCheck %s --match-full-lines

// source[i] is 100 * i[0] + 10 * i[1] + i[2]. This map is not its own inverse:
// the indices (1, 0, 1) go to the dimensions 1, 2 and 0.
// CHECK-LABEL: @dimension_map
// CHECK-NEXT: tensor<1xi32>: 110
func.func @dimension_map() -> tensor<1xi32> {
  %source = arith.constant dense<[[[0, 1], [10, 11]], [[100, 101], [110, 111]]]> : tensor<2x2x2xi32>
  %indices = arith.constant dense<[[1, 0, 1]]> : tensor<1x3xi32>
  %out = tensor.empty() : tensor<1xi32>
  %r = "iree_linalg_ext.gather"(%source, %indices, %out) <{dimension_map = array<i64: 1, 2, 0>}>
    : (tensor<2x2x2xi32>, tensor<1x3xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// The index of a row that is masked off is not used.
// CHECK-LABEL: @mask
// CHECK-NEXT: tensor<3x2xi32>: 3 4 9 9 1 2
func.func @mask() -> tensor<3x2xi32> {
  %source = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %indices = arith.constant dense<[1, 77, 0]> : tensor<3xi8>
  %mask = arith.constant dense<[true, false, true]> : tensor<3xi1>
  %out = arith.constant dense<9> : tensor<3x2xi32>
  %r = "iree_linalg_ext.gather"(%source, %indices, %mask, %out) <{dimension_map = array<i64: 0>}>
    : (tensor<2x2xi32>, tensor<3xi8>, tensor<3xi1>, tensor<3x2xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// CHECK: @negative_index: undefined: {{.*}}[-1] is out of the bounds [2, 2]
func.func @negative_index() -> tensor<1x2xi32> {
  %source = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %indices = arith.constant dense<-1> : tensor<1xi8>
  %out = tensor.empty() : tensor<1x2xi32>
  %r = "iree_linalg_ext.gather"(%source, %indices, %out) <{dimension_map = array<i64: 0>}>
    : (tensor<2x2xi32>, tensor<1xi8>, tensor<1x2xi32>) -> tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}
