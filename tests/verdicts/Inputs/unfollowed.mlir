// One RUN line cannot be followed, and the run must not succeed as if it had been.
// RUN: mlir-opt %s --cse | FileCheck %s
// RUN: mlir-opt %s | sed s/x/y/ | mlir-opt --canonicalize | FileCheck %s
func.func @bug(%a: index) -> index {
  %0 = arith.index_cast %a : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}
