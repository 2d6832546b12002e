# The `sanitize` preset: misfold's own code under ASan and UBSan.

option(MISFOLD_SANITIZE "Build with ASan and UBSan" OFF)

# Makes the tests of the current folder run between sanitizers.clear and
# sanitizers.reports, below.
function(misfold_watch_tests)
  get_directory_property(tests TESTS)
  set_tests_properties(${tests} PROPERTIES FIXTURES_REQUIRED sanitizers)
endfunction()

if(NOT MISFOLD_SANITIZE)
  return()
endif()

add_compile_options(-O1 -gline-tables-only -fsanitize=address,undefined
  -fno-sanitize=vptr,function -fno-sanitize-recover=all)
# Use the shared runtime: --exclude-libs,ALL would hide the symbols of a static one.
cmake_path(GET MISFOLD_FUZZER_NO_MAIN PARENT_PATH runtimes)
foreach(kind EXE SHARED)
  string(APPEND CMAKE_${kind}_LINKER_FLAGS
    " -fsanitize=address,undefined -shared-libsan -Wl,-rpath,${runtimes}")
endforeach()
# Plugins are not instrumented, since the stock mlir-opt loads them too.
add_compile_options(
  $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,MODULE_LIBRARY>:-fno-sanitize=address,undefined>)

file(CREATE_LINK ${PROJECT_SOURCE_DIR}/build/toolchains
  ${PROJECT_BINARY_DIR}/toolchains SYMBOLIC)

# A sanitizer's report kills its process. If that is an executor, misfold takes the
# death for a crash of the compiler under test, and the test may still pass. So the
# reports go to files, and a last test fails if there are any.
set(reports ${PROJECT_BINARY_DIR}/reports)
add_test(NAME sanitizers.clear COMMAND ${CMAKE_COMMAND} -E rm -rf ${reports})
add_test(NAME sanitizers.reports
  COMMAND python3 ${PROJECT_SOURCE_DIR}/tests/sanitizer_reports.py ${reports})
set_tests_properties(sanitizers.clear PROPERTIES FIXTURES_SETUP sanitizers)
set_tests_properties(sanitizers.reports PROPERTIES FIXTURES_CLEANUP sanitizers)
