// The pipeline is nested as the modules are, and stock mlir-opt miscompiles the function.
// RUN: mlir-opt %s --pass-pipeline='builtin.module(builtin.module(func.func(canonicalize)))'
module {
module @inner {
func.func @bug(%a: index) -> index {
  %0 = arith.index_cast %a : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}
}
}
