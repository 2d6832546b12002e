// crash  compiled-code on OUT_OF_RANGE
// iree-run-module: OUT_OF_RANGE; attempted to access an address outside of the valid buffer range (offset=61, adjusted_length=55, end=115, buffer byte_length=96)
//
// An insert of one byte is out of its buffer's range. The index is inside the
// tensor, so the program must run.
//
// target: iree-cpu
// signature: crash compiled-code on OUT_OF_RANGE
// function: kernel
// input: dense<2> : tensor<index>
// input: dense<0> : tensor<index>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=llvm-cpu \
// RUN:   --iree-llvmcpu-target-cpu=generic \
// RUN: | iree-run-module --module=- --device=local-sync --function=kernel \
// RUN:   --input=2 --input=0

func.func @kernel(%arg0: index, %arg1: index) -> tensor<2x2x1x4x6xi8> {
  %cst = arith.constant dense<[[[5, 2, -5, -1, -1, -8]], [[-4, -2, -4, -9, -4, 3]], [[-8, 1, -4, 8, 7, 5]], [[4, -8, -1, -2, 6, 4]]]> : tensor<4x1x6xi8>
  %0 = tensor.empty() : tensor<4x1x4x6xi8>
  %broadcasted = linalg.broadcast ins(%cst : tensor<4x1x6xi8>) outs(%0 : tensor<4x1x4x6xi8>) dimensions = [2] 
  %c2_i8 = arith.constant 2 : i8
  %c1 = arith.constant 1 : index
  %dim = tensor.dim %broadcasted, %c1 : tensor<4x1x4x6xi8>
  %inserted = tensor.insert %c2_i8 into %broadcasted[%arg0, %arg1, %arg0, %dim] : tensor<4x1x4x6xi8>
  %expanded = tensor.expand_shape %inserted [[0, 1], [2], [3], [4]] output_shape [2, 2, 1, 4, 6] : tensor<4x1x4x6xi8> into tensor<2x2x1x4x6xi8>
  return %expanded : tensor<2x2x1x4x6xi8>
}
