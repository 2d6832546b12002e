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

# misfold_library(NAME [NO_MLIR] [SOURCES file...] LINKS library...), with the
# arguments of misfold_sources() in place of SOURCES.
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
    # The tests put some of these into a shared library.
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  else()
    misfold_use_mlir(${name})
  endif()
endfunction()
