misfold_library(misfold_test_support
  SOURCES PlantedPasses.cpp Support.cpp
  LINKS misfold_campaign GTest::gtest_main)

# misfold_unit_tests(FOLDER file...): one executable, and one ctest test.
function(misfold_unit_tests folder)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  add_executable(${folder}-tests ${ARGN})
  target_link_libraries(${folder}-tests PRIVATE misfold_test_support)
  misfold_use_mlir(${folder}-tests)
  add_test(NAME unit.${folder} COMMAND ${folder}-tests)
endfunction()

misfold_unit_tests(values CompareTest.cpp FloatTest.cpp)
misfold_unit_tests(core CaseFileTest.cpp RecipeTest.cpp WorkerTest.cpp)
misfold_unit_tests(generators GeneratorTest.cpp)
misfold_unit_tests(backends CpuTest.cpp)
misfold_unit_tests(oracles
  blame/BlameTest.cpp
  evaluator/AttentionBoundsTest.cpp
  evaluator/FloatBoundsTest.cpp
  lit/ConfirmTest.cpp
  shrink/ShrinkTest.cpp)
misfold_unit_tests(campaign StoreTest.cpp SupervisorTest.cpp)

function(misfold_lit_suite name directory)
  add_test(NAME lit.${name} COMMAND ${MISFOLD_LIT} -sv ${directory}
    -D llvm_bin=${LLVM_TOOLS_BINARY_DIR}
    -D misfold_bin=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
    -D output=${CMAKE_CURRENT_BINARY_DIR}/lit-${name})
endfunction()

misfold_lit_suite(evaluator ${CMAKE_CURRENT_SOURCE_DIR}/oracles/evaluator)
misfold_lit_suite(tools ${CMAKE_CURRENT_SOURCE_DIR}/tools)
misfold_lit_suite(regressions ${PROJECT_SOURCE_DIR}/regressions)
