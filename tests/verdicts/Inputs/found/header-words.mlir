// target: cpu
// passes: only the usual clean-up
// tuning: none is needed
// signature: (index) -> index
// No expected-error here.
// RUN: mlir-opt %s --canonicalize
func.func @bug(%a: index) -> index {
  %0 = arith.index_cast %a : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}
