# What misfold-replay shares with the rest.
misfold_library(misfold_verdicts NO_MLIR
  SOURCES ChildProcess.cpp Verdict.cpp
  LINKS misfold_values)

misfold_library(misfold_core
  SOURCES
    Case.cpp
    CaseFile.cpp
    Compiler.cpp
    Constants.cpp
    Dialects.cpp
    Files.cpp
    Fingerprint.cpp
    Functions.cpp
    GivenInput.cpp
    Isolated.cpp
    Judgement.cpp
    Layout.cpp
    Patterns.cpp
    Pool.cpp
    Project.cpp
    Recipe.cpp
    RewriteLog.cpp
    RoundTrip.cpp
    RunLines.cpp
    Stage.cpp
    Subprocess.cpp
    Terminal.cpp
    Toolchain.cpp
    Validity.cpp
    Worker.cpp
    external/Dumps.cpp
    external/OptTool.cpp
    external/Tools.cpp
    external/Spellings.cpp
  LINKS misfold_verdicts)
set(stock_tools
  MISFOLD_MLIR_OPT="${MISFOLD_MLIR_OPT}"
  MISFOLD_MLIR_RUNNER="${MISFOLD_MLIR_RUNNER}"
  MISFOLD_FILECHECK="${MISFOLD_FILECHECK}"
  MISFOLD_RUNNER_UTILS="$<TARGET_FILE:mlir_c_runner_utils>")
set_source_files_properties(Toolchain.cpp PROPERTIES
  COMPILE_DEFINITIONS "${stock_tools}")
set(project_tools
  MISFOLD_TOOLCHAINS="${PROJECT_BINARY_DIR}/toolchains"
  MISFOLD_DRIVERS="${CMAKE_CURRENT_SOURCE_DIR}/external/drivers")
set_source_files_properties(external/Tools.cpp PROPERTIES
  COMPILE_DEFINITIONS "${project_tools}")
