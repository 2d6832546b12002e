// crash  one-shot-bufferize
// died of signal 11 (Segmentation fault)
//
// In a loop of branches, asking whether a tensor has been written leads back to
// the same question, until the stack overflows. A pass must not crash on valid
// IR.
//
// passes: --canonicalize --convert-scf-to-cf
// target: cpu
// signature: crash one-shot-bufferize

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-scf-to-cf \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map'

func.func @kernel(%arg0: index, %arg1: tensor<?xf32>, %arg2: tensor<?xf32>, %arg3: tensor<?x1xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0:2 = scf.for %arg4 = %c0 to %arg0 step %c1 iter_args(%arg5 = %arg1, %arg6 = %arg3) -> (tensor<?xf32>, tensor<?x1xf32>) {
    %1 = tensor.empty() : tensor<1xf32>
    %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%1 : tensor<1xf32>) outs(%arg6 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %cst = arith.constant 1.000000e+00 : f32
      linalg.yield %cst : f32
    } -> tensor<?x1xf32>
    scf.yield %arg2, %2 : tensor<?xf32>, tensor<?x1xf32>
  }
  return %0#0 : tensor<?xf32>
}

func.func @main() -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<1.000000e+00> : tensor<1xf32>
  %cast = tensor.cast %cst : tensor<1xf32> to tensor<?xf32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1xf32>
  %cast_1 = tensor.cast %cst_0 : tensor<1xf32> to tensor<?xf32>
  %cst_2 = arith.constant dense<1.000000e+00> : tensor<1x1xf32>
  %cast_3 = tensor.cast %cst_2 : tensor<1x1xf32> to tensor<?x1xf32>
  %0 = call @kernel(%c1, %cast, %cast_1, %cast_3) : (index, tensor<?xf32>, tensor<?xf32>, tensor<?x1xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
