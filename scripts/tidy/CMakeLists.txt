# Only scripts/lint builds this, since it needs clang's own headers.
add_library(tidy_plugin MODULE EXCLUDE_FROM_ALL SkipSystemHeaders.cpp)
target_include_directories(tidy_plugin SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_compile_options(tidy_plugin PRIVATE -O0
  $<TARGET_PROPERTY:misfold_mlir,INTERFACE_COMPILE_OPTIONS>)
set_target_properties(tidy_plugin PROPERTIES PREFIX ""
  OUTPUT_NAME SkipSystemHeaders
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tidy)
