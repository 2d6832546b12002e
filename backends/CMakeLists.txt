misfold_library(misfold_backends
  SOURCES
    Targets.cpp
    cpu/Cpu.cpp
    cpu/Invocation.cpp
    cpu/Lowering.cpp
    cpu/Runtime.cpp
    rewrite/Rewrite.cpp
  LINKS misfold_evaluator MLIRExecutionEngineShared)
target_compile_definitions(misfold_backends PRIVATE
  MISFOLD_RUNNER_UTILS="$<TARGET_FILE:mlir_c_runner_utils>")
