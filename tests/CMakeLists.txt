misfold_library(misfold_test_support
  SOURCES PlantedAttention.cpp PlantedPasses.cpp Support.cpp
  LINKS misfold_campaign GTest::gtest_main)
target_compile_definitions(misfold_test_support PUBLIC
  MISFOLD_CORPUS="${PROJECT_SOURCE_DIR}/corpus")

# One executable, and one ctest test, for each library.
file(GLOB devices RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} backends/devices/*.cpp)
foreach(folder support ir compiler oracles generators backends campaign)
  add_executable(${folder}-tests)
  misfold_sources(${folder}-tests FOLDERS ${folder} EXCEPT ${devices})
  target_link_libraries(${folder}-tests PRIVATE misfold_test_support)
  misfold_use_mlir(${folder}-tests)
  add_test(NAME unit.${folder} COMMAND ${folder}-tests)
endforeach()

# misfold_test_plugin(NAME file...): passes for --load-pass-plugin.
function(misfold_test_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_include_directories(${name} SYSTEM PRIVATE
    ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
  target_link_libraries(${name} PRIVATE MLIR LLVM)
  target_compile_options(${name} PRIVATE
    $<TARGET_PROPERTY:misfold_mlir,INTERFACE_COMPILE_OPTIONS>)
  set_target_properties(${name} PROPERTIES PREFIX "" UNITY_BUILD ON)
endfunction()
set(planted PlantedAttention.cpp PlantedPasses.cpp PlantedPlugin.cpp)
misfold_test_plugin(Planted ${planted})
misfold_test_plugin(PlantedWithEdges ${planted})
target_compile_options(PlantedWithEdges PRIVATE -fsanitize=fuzzer-no-link)
misfold_test_plugin(Wrong verdicts/WrongPasses.cpp)

add_library(FullDisk MODULE FullDisk.cpp)
set_target_properties(FullDisk PROPERTIES PREFIX "")

add_subdirectory(readers)

# A downstream project with its own dialect, and with the agent in its tool.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/acme acme)
include(${PROJECT_SOURCE_DIR}/agent/misfold-config.cmake)
misfold_add_agent(acme-opt)
# Optimizing would double the time that these take to build.
foreach(target acme acme-opt AcmePlugin)
  target_compile_options(${target} PRIVATE -O0)
endforeach()

# It has no LLVM in it, so that scripts/check-emulator can run it on a GPU host.
add_executable(devices-tests)
misfold_sources(devices-tests FOLDERS backends/devices
  EXCEPT backends/devices/FakeCuda.cpp)
target_link_libraries(devices-tests PRIVATE misfold_devices GTest::gtest_main)
target_link_options(devices-tests PRIVATE -static-libstdc++)
add_test(NAME unit.devices COMMAND devices-tests)

if(MISFOLD_CUDA_HEADERS)
  add_library(fake_cuda SHARED backends/devices/FakeCuda.cpp)
  target_include_directories(fake_cuda SYSTEM PRIVATE ${MISFOLD_CUDA_HEADERS})
  target_link_libraries(fake_cuda PRIVATE misfold_devices)
  set_target_properties(fake_cuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1
    LIBRARY_OUTPUT_DIRECTORY fake-cuda)

  find_program(ptxas ptxas NO_CACHE HINTS ${MISFOLD_CUDA_HEADERS}/../bin)
  if(ptxas)
    set_tests_properties(unit.devices PROPERTIES
      ENVIRONMENT MISFOLD_TEST_PTXAS=${ptxas})
  endif()
endif()

function(misfold_lit_suite name directory)
  add_test(NAME lit.${name} COMMAND ${MISFOLD_LIT} -sv ${directory}
    -D llvm_bin=${LLVM_TOOLS_BINARY_DIR}
    -D misfold_bin=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
    -D fake_cuda=${CMAKE_CURRENT_BINARY_DIR}/fake-cuda
    -D output=${CMAKE_CURRENT_BINARY_DIR}/lit-${name})
endfunction()

misfold_lit_suite(evaluator ${CMAKE_CURRENT_SOURCE_DIR}/oracles/evaluator)
misfold_lit_suite(tools ${CMAKE_CURRENT_SOURCE_DIR}/tools)
misfold_lit_suite(downstream ${CMAKE_CURRENT_SOURCE_DIR}/downstream)
misfold_lit_suite(verdicts ${CMAKE_CURRENT_SOURCE_DIR}/verdicts)
misfold_lit_suite(operations ${CMAKE_CURRENT_SOURCE_DIR}/operations)
misfold_lit_suite(report ${CMAKE_CURRENT_SOURCE_DIR}/report)
misfold_lit_suite(regressions ${PROJECT_SOURCE_DIR}/regressions)

misfold_watch_tests()
