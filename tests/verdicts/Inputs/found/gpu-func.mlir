// The miscompiled function is a gpu.func.
// RUN: mlir-opt %s --pass-pipeline='builtin.module(gpu.module(gpu.func(canonicalize)))'
gpu.module @kernels {
gpu.func @bug(%a: index) -> index {
  %0 = arith.index_cast %a : index to i8
  %1 = arith.index_cast %0 : i8 to index
  gpu.return %1 : index
}
}
