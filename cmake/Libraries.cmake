# How misfold's own libraries are built.

include_directories(${PROJECT_SOURCE_DIR})
# -ffp-contract=off: the evaluator's float arithmetic must round after each
# operation, so the C++ compiler may not fuse a multiply and an add.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
  -ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  # Lets ccache reuse objects across rebuilds of the precompiled header.
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

# We compile MLIR's inline functions with assertions. If they were exported, they
# would override the copies in libMLIR, and the compiler under test would no
# longer behave like the stock mlir-opt.
add_link_options(LINKER:--exclude-libs,ALL)

# For code that uses LLVM's Support library but not MLIR. Each executable decides
# where the symbols come from, and must have only one copy of them: libLLVM.so
# through misfold_mlir, or else misfold_static_llvm_support.
add_library(misfold_llvm_headers INTERFACE)
target_include_directories(misfold_llvm_headers SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS})
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(misfold_llvm_headers INTERFACE -fno-rtti)
endif()

# The archives by path. Linking the LLVMSupport target would also add shared Z3,
# zlib and zstd, which a GPU host may lack and which we do not call through LLVM.
add_library(misfold_static_llvm_support INTERFACE)
target_link_libraries(misfold_static_llvm_support INTERFACE
  $<TARGET_FILE:LLVMSupport> $<TARGET_FILE:LLVMDemangle>)

# MLIR's headers take ten seconds to parse, so they are precompiled.
file(CONFIGURE OUTPUT Precompiled.cpp CONTENT "")
add_library(misfold_mlir STATIC ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_include_directories(misfold_mlir SYSTEM PUBLIC
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_link_libraries(misfold_mlir PUBLIC MLIR LLVM)
target_precompile_headers(misfold_mlir PRIVATE
  <chrono> <deque> <map> <set> <span> <variant>
  <llvm/ADT/StringExtras.h>
  <llvm/Support/FileSystem.h>
  <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>
  <mlir/Dialect/Affine/IR/AffineOps.h>
  <mlir/Dialect/Bufferization/IR/Bufferization.h>
  <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/GPU/IR/GPUDialect.h>
  <mlir/Dialect/Linalg/IR/Linalg.h>
  <mlir/Dialect/Math/IR/Math.h>
  <mlir/Dialect/MemRef/IR/MemRef.h>
  <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/Dialect/Tensor/IR/Tensor.h>
  <mlir/Dialect/Tosa/IR/TosaOps.h>
  <mlir/Dialect/Vector/IR/VectorOps.h>
  <mlir/Pass/PassManager.h>)
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(misfold_mlir PUBLIC -fno-rtti)
endif()

function(misfold_use_mlir target)
  target_link_libraries(${target} PUBLIC misfold_mlir)
  target_precompile_headers(${target} REUSE_FROM misfold_mlir)
endfunction()

# misfold_sources(TARGET [EXCEPT file...] [SEPARATELY folder...] FOLDERS folder...)
#
# Adds every .cpp file under FOLDERS, so that a new file needs no change here.
# The files of one folder are compiled as one unit, which halves the build time,
# so their static names must differ. The files in a SEPARATELY folder are all of
# one kind, and use the same names on purpose.
function(misfold_sources target)
  cmake_parse_arguments(ARG "" "" "FOLDERS;EXCEPT;SEPARATELY" ${ARGN})
  list(TRANSFORM ARG_FOLDERS APPEND /*.cpp)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS
    RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARG_FOLDERS})
  list(REMOVE_ITEM files "" ${ARG_EXCEPT})
  target_sources(${target} PRIVATE ${files})
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(file IN LISTS files)
    cmake_path(GET file PARENT_PATH folder)
    if(NOT folder IN_LIST ARG_SEPARATELY)
      string(MAKE_C_IDENTIFIER "in/${folder}" group)
      set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# misfold_library(NAME [NO_MLIR] [SOURCES file...] LINKS library...)
#
# A static library. It also takes the arguments of misfold_sources(). Unless NO_MLIR
# is given, it links MLIR and uses the precompiled header.
function(misfold_library name)
  cmake_parse_arguments(ARG "NO_MLIR" ""
    "SOURCES;LINKS;FOLDERS;EXCEPT;SEPARATELY" ${ARGN})
  add_library(${name} STATIC ${ARG_SOURCES})
  if(ARG_FOLDERS)
    misfold_sources(${name} FOLDERS ${ARG_FOLDERS} EXCEPT ${ARG_EXCEPT}
      SEPARATELY ${ARG_SEPARATELY})
  endif()
  target_link_libraries(${name} PUBLIC ${ARG_LINKS})
  set_property(GLOBAL APPEND PROPERTY MISFOLD_ARCHIVES lib${name}.a)
  if(ARG_NO_MLIR)
    # The tests' fake libcuda.so links some of these libraries.
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  else()
    misfold_use_mlir(${name})
  endif()
endfunction()
