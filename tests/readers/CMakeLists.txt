# misfold_reader_fuzzer(NAME SOURCES file... LINKS library...): the sources are
# compiled again with coverage, and so take the place of those in the libraries.
function(misfold_reader_fuzzer name)
  cmake_parse_arguments(ARG "" "MAIN" "SOURCES;LINKS" ${ARGN})
  list(TRANSFORM ARG_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/)
  add_executable(${name}-fuzzer ${ARG_MAIN} ${ARG_SOURCES})
  target_compile_options(${name}-fuzzer PRIVATE -fsanitize=fuzzer -UNDEBUG)
  set_target_properties(${name}-fuzzer PROPERTIES
    LINK_OPTIONS -fsanitize=fuzzer)
  target_link_libraries(${name}-fuzzer PRIVATE ${ARG_LINKS})
  # With its inputs as a list, libFuzzer adds nothing to their folder.
  file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
  list(JOIN seeds "," seeds)
  add_test(NAME reader.${name}
    COMMAND ${name}-fuzzer -seed=1 -runs=20000 -seed_inputs=${seeds})
endfunction()

misfold_reader_fuzzer(npy MAIN NpyFuzzer.cpp
  SOURCES values/Npy.cpp
  LINKS misfold_values)
misfold_reader_fuzzer(ptx MAIN PtxFuzzer.cpp
  SOURCES devices/ptx/Lexer.cpp devices/ptx/Parser.cpp
    devices/ptx/Statement.cpp devices/ptx/Symbols.cpp
  LINKS misfold_devices)
misfold_reader_fuzzer(run-lines MAIN RunLinesFuzzer.cpp
  SOURCES core/Recipe.cpp core/RunLines.cpp core/lit/Commands.cpp
    core/lit/DataFlow.cpp core/lit/FileTable.cpp core/lit/Reproducer.cpp
    core/lit/Script.cpp core/lit/Shell.cpp core/lit/Substitutions.cpp
    core/lit/Tools.cpp core/lit/Versions.cpp
  LINKS misfold_core)
misfold_reader_fuzzer(bundle MAIN BundleFuzzer.cpp
  SOURCES backends/gpu/SavedCase.cpp tools/replay/Bundle.cpp
  LINKS misfold_bundles)

misfold_watch_tests()
