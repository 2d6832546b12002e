# How misfold's own libraries are built.

include_directories(${PROJECT_SOURCE_DIR})
# The evaluator's float arithmetic must round where the source says.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
  -ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  # Lets ccache reuse objects across rebuilds of the precompiled header.
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

# Our copies of MLIR's inline functions have assertions. They must not replace
# those of the compiler under test, which is to behave as the stock tools do.
add_link_options(LINKER:--exclude-libs,ALL)

# MLIR's headers take ten seconds to parse, so they are parsed once.
file(CONFIGURE OUTPUT Precompiled.cpp CONTENT "")
add_library(misfold_mlir STATIC ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_include_directories(misfold_mlir SYSTEM PUBLIC
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_link_libraries(misfold_mlir PUBLIC MLIR LLVM)
target_precompile_headers(misfold_mlir PRIVATE
  <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>
  <mlir/Dialect/Affine/IR/AffineOps.h>
  <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/Linalg/IR/Linalg.h>
  <mlir/Dialect/Math/IR/Math.h>
  <mlir/Dialect/MemRef/IR/MemRef.h>
  <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/Dialect/Tensor/IR/Tensor.h>
  <mlir/Pass/PassManager.h>)
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(misfold_mlir PUBLIC -fno-rtti)
endif()

function(misfold_use_mlir target)
  target_link_libraries(${target} PUBLIC misfold_mlir)
  target_precompile_headers(${target} REUSE_FROM misfold_mlir)
endfunction()

# misfold_library(NAME [NO_MLIR] SOURCES file... LINKS library...)
function(misfold_library name)
  cmake_parse_arguments(ARG "NO_MLIR" "" "SOURCES;LINKS" ${ARGN})
  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC ${ARG_LINKS})
  set_property(GLOBAL APPEND PROPERTY MISFOLD_ARCHIVES lib${name}.a)
  if(ARG_NO_MLIR)
    # The tests put some of these into a shared library.
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  else()
    misfold_use_mlir(${name})
  endif()
endfunction()
