// crash  iree/canonicalize
// died of signal 11 (Segmentation fault)
//
// A tosa.reshape of a constant, with a size of -1. Valid IR must not crash the
// compiler.
//
// target: iree-cpu
// signature: crash iree/canonicalize

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=llvm-cpu \
// RUN:   --iree-llvmcpu-target-cpu=generic -o /dev/null

func.func @kernel() -> tensor<5x2x3x2xi32> {
  %0 = tosa.const  values(dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60]> : tensor<60xi32>) : () -> tensor<60xi32>
  %1 = tosa.const_shape  values(dense<[5, -1, 3, 2]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %2 = tosa.reshape %0, %1 : (tensor<60xi32>, !tosa.shape<4>) -> tensor<5x2x3x2xi32>
  return %2 : tensor<5x2x3x2xi32>
}
