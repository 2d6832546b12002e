misfold_library(misfold_devices NO_MLIR
  SOURCES
    Arena.cpp
    Device.cpp
    ptx/Emulator.cpp
    ptx/Floats.cpp
    ptx/Grid.cpp
    ptx/Lexer.cpp
    ptx/Memory.cpp
    ptx/Parser.cpp
    ptx/Races.cpp
    ptx/Statement.cpp
    ptx/Symbols.cpp
    ptx/instructions/Compare.cpp
    ptx/instructions/Control.cpp
    ptx/instructions/Convert.cpp
    ptx/instructions/Float.cpp
    ptx/instructions/Integer.cpp
    ptx/instructions/Logic.cpp
    ptx/instructions/Matrix.cpp
    ptx/instructions/Move.cpp
    ptx/instructions/Sync.cpp
    runtime/Imports.cpp
    runtime/Invocation.cpp
    runtime/Session.cpp
  LINKS misfold_values ${CMAKE_DL_LIBS})
set_source_files_properties(ptx/instructions/Float.cpp PROPERTIES
  COMPILE_OPTIONS -frounding-math)

if(MISFOLD_CUDA_HEADERS)
  target_sources(misfold_devices PRIVATE cuda/Cuda.cpp)
  target_include_directories(misfold_devices SYSTEM PRIVATE
    ${MISFOLD_CUDA_HEADERS})
  set_source_files_properties(Device.cpp PROPERTIES
    COMPILE_DEFINITIONS MISFOLD_HAS_CUDA_HEADERS)
endif()
