misfold_library(misfold_support NO_MLIR
  FOLDERS io process
  LINKS misfold_llvm_headers ${CMAKE_DL_LIBS})
target_include_directories(misfold_support SYSTEM PRIVATE ${MISFOLD_CBOR_HEADERS})
set_source_files_properties(io/Cbor.cpp PROPERTIES
  COMPILE_DEFINITIONS MISFOLD_LIBCBOR="${MISFOLD_LIBCBOR}"
  OBJECT_DEPENDS ${MISFOLD_LIBCBOR})
file(RELATIVE_PATH data_from_bin
  ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/misfold)
set_property(SOURCE io/Installation.cpp PROPERTY COMPILE_DEFINITIONS
  MISFOLD_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  MISFOLD_BINARY_DIR="${PROJECT_BINARY_DIR}"
  MISFOLD_DATA_FROM_BIN="${data_from_bin}")
