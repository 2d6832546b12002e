// lit reads RUN anywhere in a line, and Debian's tool has its version in its name.
/// RUN: mlir-opt-22 %s --canonicalize | FileCheck %s
func.func @bug(%a: index) -> index {
  %0 = arith.index_cast %a : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}
