// A comment in prose that starts like one of misfold's own.
// RUN: mlir-opt %s --canonicalize | FileCheck %s
// target: x86-64 with AVX2
func.func @bug(%a: index) -> index {
  %0 = arith.index_cast %a : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}
