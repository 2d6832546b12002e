add_executable(emulator-benchmark Emulator.cpp)
target_link_libraries(emulator-benchmark PRIVATE
  misfold_campaign benchmark::benchmark_main)
misfold_use_mlir(emulator-benchmark)
add_subdirectory(planted)

add_executable(throughput-benchmark FrozenCases.cpp Throughput.cpp)
target_link_libraries(throughput-benchmark PRIVATE
  misfold_campaign benchmark::benchmark)
misfold_use_mlir(throughput-benchmark)
set_source_files_properties(Throughput.cpp PROPERTIES COMPILE_DEFINITIONS
  "MISFOLD_CASES=\"${CMAKE_CURRENT_SOURCE_DIR}/ordinary-cases.txt\"")
