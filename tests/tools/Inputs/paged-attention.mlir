// A test in IREE's style, whose constant inputs hide most mistakes.
#query = affine_map<(b, d, p, t, n) -> (b, d)>
#key = affine_map<(b, d, p, t, n) -> (b, p, t, d)>
#value = affine_map<(b, d, p, t, n) -> (b, p, t, n)>
#scale = affine_map<(b, d, p, t, n) -> ()>
#mask = affine_map<(b, d, p, t, n) -> (b, p, t)>
#result = affine_map<(b, d, p, t, n) -> (b, n)>

func.func @paged() {
  %query = "util.unfoldable_constant"() <{value = dense<1.0> : tensor<3x4xf32>}> : () -> tensor<3x4xf32>
  %pool = "flow.tensor.dynamic_constant"() <{value = dense<2.0> : tensor<5x2x4xf32>}> : () -> tensor<?x2x4xf32>
  %pages = "util.unfoldable_constant"() <{value = dense<4> : tensor<3x2xi32>}> : () -> tensor<3x2xi32>
  %mask = arith.constant dense<1.0> : tensor<3x2x2xf32>
  %scale = arith.constant 0.125 : f32
  %empty = tensor.empty() : tensor<3x2x2x4xf32>
  %keys = "iree_linalg_ext.gather"(%pool, %pages, %empty) <{dimension_map = array<i64: 0>}>
    : (tensor<?x2x4xf32>, tensor<3x2xi32>, tensor<3x2x2x4xf32>) -> tensor<3x2x2x4xf32>
  %out = tensor.empty() : tensor<3x4xf32>
  %result = "iree_linalg_ext.attention"(%query, %keys, %keys, %scale, %mask, %out)
    <{indexing_maps = [#query, #key, #value, #scale, #mask, #result]}> ({
  ^bb0(%score: f32):
    "iree_linalg_ext.yield"(%score) : (f32) -> ()
  }) : (tensor<3x4xf32>, tensor<3x2x2x4xf32>, tensor<3x2x2x4xf32>, f32, tensor<3x2x2xf32>, tensor<3x4xf32>)
    -> tensor<3x4xf32>
  "check.expect_almost_eq_const"(%result) <{value = dense<2.0> : tensor<3x4xf32>}> : (tensor<3x4xf32>) -> ()
  return
}
