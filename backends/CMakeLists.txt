# What misfold-replay shares with the gpu target.
misfold_library(misfold_bundles NO_MLIR
  SOURCES gpu/Run.cpp gpu/SavedCase.cpp
  LINKS misfold_devices misfold_verdicts nlohmann_json::nlohmann_json
    ${MISFOLD_ZSTD})

misfold_library(misfold_backends
  SOURCES
    Lowering.cpp
    Native.cpp
    Targets.cpp
    cpu/Cpu.cpp
    cpu/Guards.cpp
    cpu/Heap.cpp
    cpu/Jit.cpp
    cpu/Lowering.cpp
    cpu/PackedEntry.cpp
    cpu/Runner.cpp
    cpu/Testbed.cpp
    gpu/Gpu.cpp
    gpu/HostCode.cpp
    gpu/Lowering.cpp
    gpu/Ptxas.cpp
    gpu/Testbed.cpp
    gpu/Toolkit.cpp
    iree/Flags.cpp
    iree/Iree.cpp
    iree/Runtime.cpp
    iree/Tests.cpp
    rewrite/Rewrite.cpp
    syntax/Syntax.cpp
    torch/Torch.cpp
    triton/Launch.cpp
    triton/Pytest.cpp
    triton/Triton.cpp
  LINKS misfold_bundles misfold_evaluator MLIRExecutionEngineShared)
set_source_files_properties(gpu/Toolkit.cpp PROPERTIES COMPILE_DEFINITIONS
  MISFOLD_LLVM_BIN="${LLVM_TOOLS_BINARY_DIR}")
