// invalid-ir  iree-codegen-bufferize-dispatch-tensor-load-store on iree_codegen.load_from_buffer
// 'iree_codegen.load_from_buffer' op buffer and tensor shapes must be compatible and element types must match
//
// A pass must leave valid IR. With data tiling, a mask of i1 that follows a
// matmul is loaded from a buffer of another type.
//
// tuning: --iree-opt-data-tiling=true
// target: iree-cpu
// signature: invalid-ir iree-codegen-bufferize-dispatch-tensor-load-store on iree_codegen.load_from_buffer
// function: kernel
// input: dense<[[1.000000e+00, 2.000000e+00]]> : tensor<1x2xf32>
// input: dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00], [5.000000e+00, 6.000000e+00], [7.000000e+00, 8.000000e+00], [9.000000e+00, 1.000000e+01], [1.100000e+01, 1.200000e+01], [1.300000e+01, 1.400000e+01], [1.500000e+01, 1.600000e+01], [1.700000e+01, 1.800000e+01], [1.900000e+01, 2.000000e+01], [2.100000e+01, 2.200000e+01], [2.300000e+01, 2.400000e+01], [2.500000e+01, 2.600000e+01], [2.700000e+01, 2.800000e+01], [2.900000e+01, 3.000000e+01], [3.100000e+01, 3.200000e+01], [3.300000e+01, 3.400000e+01], [3.500000e+01, 3.600000e+01], [3.700000e+01, 3.800000e+01], [3.900000e+01, 4.000000e+01], [4.100000e+01, 4.200000e+01], [4.300000e+01, 4.400000e+01], [4.500000e+01, 4.600000e+01], [4.700000e+01, 4.800000e+01], [4.900000e+01, 5.000000e+01], [5.100000e+01, 5.200000e+01], [5.300000e+01, 5.400000e+01], [5.500000e+01, 5.600000e+01]]> : tensor<28x2xf32>
// input: dense<[[true, false, true, false, true, false, true, false, true, false, true, false, true, false, true, false, true, false, true, false, true, false, true, false, true, false, true, false]]> : tensor<1x28xi1>
// input: dense<[[1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00, 5.000000e+00, 6.000000e+00, 7.000000e+00, 8.000000e+00, 9.000000e+00, 1.000000e+01, 1.100000e+01, 1.200000e+01, 1.300000e+01, 1.400000e+01, 1.500000e+01, 1.600000e+01, 1.700000e+01, 1.800000e+01, 1.900000e+01, 2.000000e+01, 2.100000e+01, 2.200000e+01, 2.300000e+01, 2.400000e+01, 2.500000e+01, 2.600000e+01, 2.700000e+01, 2.800000e+01]]> : tensor<1x28xf32>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=llvm-cpu \
// RUN:   --iree-llvmcpu-target-cpu=generic --iree-opt-data-tiling=true -o \
// RUN:   /dev/null

func.func @kernel(%arg0: tensor<1x2xf32>, %arg1: tensor<28x2xf32>, %arg2: tensor<1x28xi1>, %arg3: tensor<1x28xf32>) -> tensor<1x28xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : tensor<1x2xf32>, tensor<28x2xf32>) outs(%arg3 : tensor<1x28xf32>) {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    %2 = arith.mulf %in, %in_0 : f32
    %3 = arith.addf %out, %2 : f32
    linalg.yield %3 : f32
  } -> tensor<1x28xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%0, %arg2 : tensor<1x28xf32>, tensor<1x28xi1>) outs(%arg3 : tensor<1x28xf32>) {
  ^bb0(%in: f32, %in_0: i1, %out: f32):
    %cst = arith.constant 0xFF800000 : f32
    %2 = arith.select %in_0, %in, %cst : f32
    linalg.yield %2 : f32
  } -> tensor<1x28xf32>
  return %1 : tensor<1x28xf32>
}
