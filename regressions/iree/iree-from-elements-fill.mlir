// invalid-ir  iree-stream-verify-async-access-ranges on an access range
// 'stream.async.fill' op has invalid Write access range [8 to 20 for 12] of resource %3 with size 16; end > resource size
//
// A run of equal elements in from_elements is filled past the tensor's end.
// IREE's own check wants each access inside its resource.
//
// target: iree-vmvx
// signature: invalid-ir iree-stream-verify-async-access-ranges on an access range
// function: kernel
// input: dense<1.000000e+00> : tensor<f32>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=vmvx -o /dev/null

func.func @kernel(%arg0: f32) -> tensor<2x2xf32> {
  %cst = arith.constant 1.000000e+00 : f32
  %from_elements = tensor.from_elements %cst, %arg0, %arg0, %arg0 : tensor<2x2xf32>
  return %from_elements : tensor<2x2xf32>
}
