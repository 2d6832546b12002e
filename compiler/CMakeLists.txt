misfold_library(misfold_compiler FOLDERS . LINKS misfold_ir)
add_dependencies(misfold_compiler MisfoldAgent)
set_property(SOURCE Toolchain.cpp PROPERTY COMPILE_DEFINITIONS
  MISFOLD_MLIR_OPT="${MISFOLD_MLIR_OPT}"
  MISFOLD_MLIR_RUNNER="${MISFOLD_MLIR_RUNNER}"
  MISFOLD_FILECHECK="${MISFOLD_FILECHECK}"
  MISFOLD_RUNNER_UTILS="$<TARGET_FILE:mlir_c_runner_utils>")
