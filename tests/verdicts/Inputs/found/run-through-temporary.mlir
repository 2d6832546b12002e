// The second RUN line reads what the first wrote.
// RUN: mlir-opt %s --cse -o %t
// RUN: mlir-opt %t --canonicalize | FileCheck %s
func.func @bug(%a: index) -> index {
  %0 = arith.index_cast %a : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}
