# misfold_reader_fuzzer(NAME MAIN file SOURCES glob... LINKS library...)
#
# A libFuzzer target for one file format, and a test that runs it briefly. SOURCES
# are compiled again with coverage, and the linker prefers them to the copies in LINKS.
function(misfold_reader_fuzzer name)
  cmake_parse_arguments(ARG "" "MAIN" "SOURCES;LINKS" ${ARGN})
  list(TRANSFORM ARG_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB sources CONFIGURE_DEPENDS ${ARG_SOURCES})
  add_executable(${name}-fuzzer ${ARG_MAIN} ${sources})
  target_compile_options(${name}-fuzzer PRIVATE -fsanitize=fuzzer -UNDEBUG)
  set_target_properties(${name}-fuzzer PROPERTIES
    LINK_OPTIONS -fsanitize=fuzzer UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${name}-fuzzer PRIVATE ${ARG_LINKS})
  # Given a folder, libFuzzer would write new inputs into it, so list the files.
  file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
  list(JOIN seeds "," seeds)
  add_test(NAME reader.${name}
    COMMAND ${name}-fuzzer -seed=1 -runs=20000 -seed_inputs=${seeds})
endfunction()

misfold_reader_fuzzer(npy MAIN NpyFuzzer.cpp
  SOURCES ir/values/*.cpp
  LINKS misfold_values)
misfold_reader_fuzzer(ptx MAIN PtxFuzzer.cpp
  SOURCES backends/devices/ptx/*.cpp
  LINKS misfold_devices)
misfold_reader_fuzzer(run-lines MAIN RunLinesFuzzer.cpp
  SOURCES ir/case/Recipe.cpp ir/runlines/*.cpp
  LINKS misfold_ir)
misfold_reader_fuzzer(bundle MAIN BundleFuzzer.cpp
  SOURCES backends/gpu/SavedCase.cpp backends/gpu/replay/Bundle.cpp support/io/Cbor.cpp
  LINKS misfold_bundles misfold_static_llvm_support)

misfold_watch_tests()
