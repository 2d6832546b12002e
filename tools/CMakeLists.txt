add_executable(misfold
  Check.cpp
  Doctor.cpp
  Eval.cpp
  Flags.cpp
  Fuzz.cpp
  Gen.cpp
  Judging.cpp
  Main.cpp
  Options.cpp
  Reduce.cpp
  findings/Export.cpp
  findings/Ignore.cpp
  findings/List.cpp
  findings/Replay.cpp
  findings/Show.cpp
  findings/Workdir.cpp)
target_link_libraries(misfold PRIVATE misfold_campaign CLI11::CLI11)
misfold_use_mlir(misfold)
target_compile_definitions(misfold PRIVATE
  MISFOLD_REGRESSIONS="${PROJECT_SOURCE_DIR}/regressions")

add_executable(misfold-replay
  replay/Bundle.cpp replay/Main.cpp replay/Replayer.cpp replay/Report.cpp)
target_link_libraries(misfold-replay PRIVATE misfold_bundles CLI11::CLI11)
# A bundle's code finds devices/runtime/Imports.cpp among this one's symbols.
set_target_properties(misfold-replay PROPERTIES
  ENABLE_EXPORTS ON
  LINK_OPTIONS "-static-libstdc++;LINKER:--undefined=misfoldAllocate")
