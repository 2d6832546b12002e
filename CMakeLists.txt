cmake_minimum_required(VERSION 3.25)
project(misfold VERSION 1.0.0 LANGUAGES C CXX
  DESCRIPTION "Differential fuzzer for MLIR tensor compilers")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()

include(CTest)
include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/Libraries.cmake)

add_subdirectory(agent)

# A library may use only those above it.
add_subdirectory(support)
add_subdirectory(ir)
add_subdirectory(compiler)
add_subdirectory(oracles)
add_subdirectory(generators)
add_subdirectory(backends)
add_subdirectory(campaign)
add_subdirectory(report)
add_subdirectory(tools)
include(cmake/Install.cmake)

if(BUILD_TESTING)
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
  add_subdirectory(scripts/tidy)
endif()
