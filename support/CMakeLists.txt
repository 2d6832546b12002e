# What misfold-replay shares with the rest.
misfold_library(misfold_child_process NO_MLIR SOURCES process/ChildProcess.cpp)

misfold_library(misfold_support
  FOLDERS io process EXCEPT process/ChildProcess.cpp
  LINKS misfold_child_process)
file(RELATIVE_PATH data_from_bin
  ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/misfold)
set_property(SOURCE io/Installation.cpp PROPERTY COMPILE_DEFINITIONS
  MISFOLD_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  MISFOLD_BINARY_DIR="${PROJECT_BINARY_DIR}"
  MISFOLD_DATA_FROM_BIN="${data_from_bin}")
