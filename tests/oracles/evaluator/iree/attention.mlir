// RUN: misfold eval %s | FileCheck %s --match-full-lines

#q = affine_map<(m, d, k, n) -> (m, d)>
#k = affine_map<(m, d, k, n) -> (k, d)>
#v = affine_map<(m, d, k, n) -> (k, n)>
#scale = affine_map<(m, d, k, n) -> ()>
#mask = affine_map<(m, d, k, n) -> (m, k)>
#out = affine_map<(m, d, k, n) -> (m, n)>
#row = affine_map<(m, d, k, n) -> (m)>

// The scores are 0 and 1, so this is (10 + 20 e) / (1 + e) = 17.31059.
// CHECK-LABEL: @plain
// CHECK-NEXT: tensor<1x1xf32>: [17.310{{[0-5][0-9]*}}, 17.310{{[6-9][0-9]*}}]
func.func @plain() -> tensor<1x1xf32> {
  %q = arith.constant dense<2.0> : tensor<1x1xf32>
  %k = arith.constant dense<[[0.0], [1.0]]> : tensor<2x1xf32>
  %v = arith.constant dense<[[10.0], [20.0]]> : tensor<2x1xf32>
  %scale = arith.constant 0.5 : f32
  %out = tensor.empty() : tensor<1x1xf32>
  %r = "iree_linalg_ext.attention"(%q, %k, %v, %scale, %out)
    <{indexing_maps = [#q, #k, #v, #scale, #out]}> ({
  ^bb0(%s: f32):
    "iree_linalg_ext.yield"(%s) : (f32) -> ()
  }) : (tensor<1x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>, f32, tensor<1x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// CHECK-LABEL: @added_mask
// CHECK-NEXT: tensor<1x1xf32>: [14.999{{[0-9]*}}, 15.000{{[0-9]*}}]
func.func @added_mask() -> tensor<1x1xf32> {
  %q = arith.constant dense<2.0> : tensor<1x1xf32>
  %k = arith.constant dense<[[0.0], [1.0]]> : tensor<2x1xf32>
  %v = arith.constant dense<[[10.0], [20.0]]> : tensor<2x1xf32>
  %scale = arith.constant 0.5 : f32
  %mask = arith.constant dense<[[1.0, 0.0]]> : tensor<1x2xf32>
  %out = tensor.empty() : tensor<1x1xf32>
  %r = "iree_linalg_ext.attention"(%q, %k, %v, %scale, %mask, %out)
    <{indexing_maps = [#q, #k, #v, #scale, #mask, #out]}> ({
  ^bb0(%s: f32):
    "iree_linalg_ext.yield"(%s) : (f32) -> ()
  }) : (tensor<1x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>, f32, tensor<1x2xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// CHECK-LABEL: @boolean_mask
// CHECK-NEXT: tensor<1x1xf32>: [9.999{{[0-9]*}}, 10.000{{[0-9]*}}]
func.func @boolean_mask() -> tensor<1x1xf32> {
  %q = arith.constant dense<2.0> : tensor<1x1xf32>
  %k = arith.constant dense<[[0.0], [1.0]]> : tensor<2x1xf32>
  %v = arith.constant dense<[[10.0], [20.0]]> : tensor<2x1xf32>
  %scale = arith.constant 0.5 : f32
  %mask = arith.constant dense<[[true, false]]> : tensor<1x2xi1>
  %out = tensor.empty() : tensor<1x1xf32>
  %r = "iree_linalg_ext.attention"(%q, %k, %v, %scale, %mask, %out)
    <{indexing_maps = [#q, #k, #v, #scale, #mask, #out]}> ({
  ^bb0(%s: f32):
    "iree_linalg_ext.yield"(%s) : (f32) -> ()
  }) : (tensor<1x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>, f32, tensor<1x2xi1>, tensor<1x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// CHECK-LABEL: @no_visible_key
// CHECK-NEXT: tensor<1x1xf32>: unknown
func.func @no_visible_key() -> tensor<1x1xf32> {
  %q = arith.constant dense<2.0> : tensor<1x1xf32>
  %k = arith.constant dense<[[0.0], [1.0]]> : tensor<2x1xf32>
  %v = arith.constant dense<[[10.0], [20.0]]> : tensor<2x1xf32>
  %scale = arith.constant 0.5 : f32
  %mask = arith.constant dense<false> : tensor<1x2xi1>
  %out = tensor.empty() : tensor<1x1xf32>
  %r = "iree_linalg_ext.attention"(%q, %k, %v, %scale, %mask, %out)
    <{indexing_maps = [#q, #k, #v, #scale, #mask, #out]}> ({
  ^bb0(%s: f32):
    "iree_linalg_ext.yield"(%s) : (f32) -> ()
  }) : (tensor<1x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>, f32, tensor<1x2xi1>, tensor<1x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// The region sees scores in units of log2: the weights are 1 and 2, for 50 / 3.
// CHECK-LABEL: @region
// CHECK-NEXT: tensor<1x1xf32>: [16.666{{[0-9]*}}, 16.666{{[0-9]*}}]
func.func @region() -> tensor<1x1xf32> {
  %q = arith.constant dense<2.0> : tensor<1x1xf32>
  %k = arith.constant dense<[[0.0], [1.0]]> : tensor<2x1xf32>
  %v = arith.constant dense<[[10.0], [20.0]]> : tensor<2x1xf32>
  %scale = arith.constant 0.5 : f32
  %out = tensor.empty() : tensor<1x1xf32>
  %r = "iree_linalg_ext.attention"(%q, %k, %v, %scale, %out)
    <{indexing_maps = [#q, #k, #v, #scale, #out]}> ({
  ^bb0(%s: f32):
    %one = arith.constant 1.0 : f32
    %capped = arith.minimumf %s, %one : f32
    "iree_linalg_ext.yield"(%capped) : (f32) -> ()
  }) : (tensor<1x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>, f32, tensor<1x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// The incoming state has weight 2^(1 - 1) and the new key 2^(0 - 1). Online
// attention does not divide the result by the sum.
// CHECK-LABEL: @online
// CHECK-NEXT: tensor<1x1xf32>: [11.999{{[0-9]*}}, 12.000{{[0-9]*}}]
// CHECK-NEXT: tensor<1xf32>: 1
// CHECK-NEXT: tensor<1xf32>: [3.499{{[0-9]*}}, 3.500{{[0-9]*}}]
func.func @online() -> (tensor<1x1xf32>, tensor<1xf32>, tensor<1xf32>) {
  %q = arith.constant dense<2.0> : tensor<1x1xf32>
  %k = arith.constant dense<0.0> : tensor<1x1xf32>
  %v = arith.constant dense<10.0> : tensor<1x1xf32>
  %scale = arith.constant 0.5 : f32
  %out = arith.constant dense<7.0> : tensor<1x1xf32>
  %max = arith.constant dense<1.0> : tensor<1xf32>
  %sum = arith.constant dense<3.0> : tensor<1xf32>
  %r:3 = "iree_linalg_ext.online_attention"(%q, %k, %v, %scale, %out, %max, %sum)
    <{indexing_maps = [#q, #k, #v, #scale, #out, #row, #row]}> ({
  ^bb0(%s: f32):
    "iree_linalg_ext.yield"(%s) : (f32) -> ()
  }) : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, f32, tensor<1x1xf32>, tensor<1xf32>, tensor<1xf32>)
    -> (tensor<1x1xf32>, tensor<1xf32>, tensor<1xf32>)
  return %r#0, %r#1, %r#2 : tensor<1x1xf32>, tensor<1xf32>, tensor<1xf32>
}
