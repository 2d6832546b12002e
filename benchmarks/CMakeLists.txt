add_executable(emulator-benchmark Emulator.cpp)
target_link_libraries(emulator-benchmark PRIVATE
  misfold_campaign benchmark::benchmark_main)
misfold_use_mlir(emulator-benchmark)
add_subdirectory(planted)
