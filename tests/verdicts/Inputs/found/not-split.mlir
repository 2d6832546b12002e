// Without --split-input-file, the marker is a comment.
// RUN: mlir-opt %s --canonicalize
!narrow = i8
// -----
func.func @bug(%a: index) -> index {
  %0 = arith.index_cast %a : index to !narrow
  %1 = arith.index_cast %0 : !narrow to index
  return %1 : index
}
