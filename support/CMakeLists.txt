misfold_library(misfold_support NO_MLIR
  FOLDERS io process
  LINKS misfold_llvm_headers ${CMAKE_DL_LIBS})
file(RELATIVE_PATH data_from_bin
  ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/misfold)
file(RELATIVE_PATH lib_from_data
  ${CMAKE_INSTALL_FULL_DATADIR}/misfold ${CMAKE_INSTALL_FULL_LIBDIR}/misfold)
set_property(SOURCE io/Installation.cpp PROPERTY COMPILE_DEFINITIONS
  MISFOLD_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  MISFOLD_BINARY_DIR="${PROJECT_BINARY_DIR}"
  MISFOLD_DATA_FROM_BIN="${data_from_bin}"
  MISFOLD_LIB_FROM_DATA="${lib_from_data}")
