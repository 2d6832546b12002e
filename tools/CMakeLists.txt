add_executable(misfold Check.cpp Eval.cpp Fuzz.cpp Gen.cpp Main.cpp Options.cpp)
target_link_libraries(misfold PRIVATE misfold_campaign CLI11::CLI11)
misfold_use_mlir(misfold)
target_compile_definitions(misfold PRIVATE
  MISFOLD_REGRESSIONS="${PROJECT_SOURCE_DIR}/regressions")
