cmake_minimum_required(VERSION 3.25)
project(misfold LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()

include(CTest)
include(cmake/Dependencies.cmake)
include(cmake/Libraries.cmake)

# A library may use only those above it.
add_subdirectory(values)
add_subdirectory(core)
add_subdirectory(oracles/evaluator)
add_subdirectory(generators)
add_subdirectory(backends)
add_subdirectory(oracles)
add_subdirectory(campaign)
add_subdirectory(tools)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
