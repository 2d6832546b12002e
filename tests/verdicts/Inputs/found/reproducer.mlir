// MLIR's own crash reproducer holds its pipeline, as mlir-opt --run-reproducer reads it.
func.func @bug(%a: index) -> index {
  %0 = arith.index_cast %a : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(cse, canonicalize)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
