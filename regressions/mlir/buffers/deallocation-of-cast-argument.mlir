// crash  buffer-deallocation-simplification / RemoveDeallocMemrefsContainedInRetained on bufferization.dealloc
// died of signal 11 (Segmentation fault)
//
// A function returns its argument through two casts. A pass must not crash on
// valid IR.
//
// passes: --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' --ownership-based-buffer-deallocation --buffer-deallocation-simplification
// target: rewrite
// signature: crash RemoveDeallocMemrefsContainedInRetained on bufferization.dealloc

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' \
// RUN:   --ownership-based-buffer-deallocation \
// RUN:   --buffer-deallocation-simplification

func.func @split_heads(%arg0: tensor<1x?x1xf32>, %arg1: tensor<1xf32>) -> tensor<1x?x1xf32> {
  %cast = tensor.cast %arg0 : tensor<1x?x1xf32> to tensor<1x1x1xf32>
  %cast_0 = tensor.cast %cast : tensor<1x1x1xf32> to tensor<1x?x1xf32>
  return %cast_0 : tensor<1x?x1xf32>
}

func.func @main() -> tensor<1x?x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %cast = tensor.cast %cst : tensor<1x1x1xf32> to tensor<1x?x1xf32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1xf32>
  %0 = call @split_heads(%cast, %cst_0) : (tensor<1x?x1xf32>, tensor<1xf32>) -> tensor<1x?x1xf32>
  return %0 : tensor<1x?x1xf32>
}
