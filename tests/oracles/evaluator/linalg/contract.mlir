// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @transposed_result
// CHECK-NEXT: tensor<2x2xi32>: 22 49 28 64
func.func @transposed_result() -> tensor<2x2xi32> {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %init = arith.constant dense<0> : tensor<2x2xi32>
  %r = linalg.contract
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>,
                       affine_map<(m, n, k) -> (k, n)>,
                       affine_map<(m, n, k) -> (n, m)>]
      ins(%a, %b : tensor<2x3xi32>, tensor<3x2xi32>)
      outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @two_reductions
// CHECK-NEXT: tensor<i32>: 4231
func.func @two_reductions() -> tensor<i32> {
  %a = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %b = arith.constant dense<[[1, 10], [100, 1000]]> : tensor<2x2xi32>
  %init = arith.constant dense<0> : tensor<i32>
  %r = linalg.contract
      indexing_maps = [affine_map<(k, l) -> (k, l)>,
                       affine_map<(k, l) -> (l, k)>,
                       affine_map<(k, l) -> ()>]
      ins(%a, %b : tensor<2x2xi32>, tensor<2x2xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
