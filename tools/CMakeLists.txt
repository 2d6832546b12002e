# The flags that misfold and misfold-fuzzer share.
misfold_library(misfold_flags SOURCES Flags.cpp
  LINKS misfold_campaign CLI11::CLI11)

add_executable(misfold)
file(GLOB replay RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} replay/*.cpp)
misfold_sources(misfold FOLDERS .
  EXCEPT Flags.cpp Fuzzer.cpp ${replay})
target_link_libraries(misfold PRIVATE
  misfold_flags misfold_report tomlplusplus::tomlplusplus)
set_source_files_properties(Main.cpp PROPERTIES
  COMPILE_DEFINITIONS MISFOLD_VERSION="${PROJECT_VERSION}")
misfold_use_mlir(misfold)

# OSS-Fuzz and ClusterFuzzLite name their engine in $LIB_FUZZING_ENGINE.
string(REPLACE _no_main "" own_engine ${MISFOLD_FUZZER_NO_MAIN})
set(MISFOLD_FUZZING_ENGINE ${own_engine} CACHE STRING
  "What gives misfold-fuzzer its main()")
add_executable(misfold-fuzzer Fuzzer.cpp)
target_link_libraries(misfold-fuzzer PRIVATE
  ${MISFOLD_FUZZING_ENGINE} misfold_flags)
misfold_use_mlir(misfold-fuzzer)
# Only our own archives are hidden here: an instrumented MLIR, or a plugin, must
# find libFuzzer's callbacks.
get_property(hidden GLOBAL PROPERTY MISFOLD_ARCHIVES)
list(JOIN hidden ":" hidden)
set_target_properties(misfold-fuzzer PROPERTIES LINK_OPTIONS
  "LINKER:--exclude-libs=${hidden};LINKER:--export-dynamic-symbol=__sanitizer_*;LINKER:--export-dynamic-symbol=__sancov_*")

add_executable(misfold-replay replay/Main.cpp)
target_link_libraries(misfold-replay PRIVATE
  misfold_bundles misfold_static_llvm_support CLI11::CLI11)
# A bundle's code calls the functions of backends/devices/runtime/Imports.cpp, so
# they are linked in and exported. LLVM's symbols are not exported.
set_target_properties(misfold-replay PROPERTIES
  ENABLE_EXPORTS ON
  LINK_OPTIONS "-static-libstdc++;LINKER:--undefined=misfoldAllocate;LINKER:--exclude-libs=libLLVMSupport.a")
