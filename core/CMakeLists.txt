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
    Installation.cpp
    Isolated.cpp
    Judgement.cpp
    Layout.cpp
    LibraryNames.cpp
    Markup.cpp
    Outside.cpp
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
    lit/Commands.cpp
    lit/DataFlow.cpp
    lit/FileTable.cpp
    lit/Reproducer.cpp
    lit/Script.cpp
    lit/Shell.cpp
    lit/Substitutions.cpp
    lit/Tools.cpp
    lit/Versions.cpp
  LINKS misfold_verdicts)
set(stock_tools
  MISFOLD_MLIR_OPT="${MISFOLD_MLIR_OPT}"
  MISFOLD_MLIR_RUNNER="${MISFOLD_MLIR_RUNNER}"
  MISFOLD_FILECHECK="${MISFOLD_FILECHECK}"
  MISFOLD_RUNNER_UTILS="$<TARGET_FILE:mlir_c_runner_utils>")
set_source_files_properties(Toolchain.cpp PROPERTIES
  COMPILE_DEFINITIONS "${stock_tools}")
file(RELATIVE_PATH data_from_bin
  ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/misfold)
set(folders
  MISFOLD_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  MISFOLD_BINARY_DIR="${PROJECT_BINARY_DIR}"
  MISFOLD_DATA_FROM_BIN="${data_from_bin}")
set_source_files_properties(Installation.cpp PROPERTIES
  COMPILE_DEFINITIONS "${folders}")
