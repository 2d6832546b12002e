// Dumps of one function, as --mlir-print-ir-after-all prints them.
// passes: --canonicalize
// -----// IR Dump After CSE (cse) //----- //
func.func @bug(%arg0: index) -> index {
  %0 = arith.index_cast %arg0 : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}

// -----// IR Dump After SCCP (sccp) //----- //
func.func @bug(%arg0: index) -> index {
  %0 = arith.index_cast %arg0 : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}
