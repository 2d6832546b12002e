# A plugin is position independent, so it cannot use the precompiled header. A
# unity build at least parses MLIR's headers only once.
add_library(planted_rewrites MODULE
  Indexing.cpp Pass.cpp Precision.cpp Shapes.cpp SpecialValues.cpp)
target_include_directories(planted_rewrites SYSTEM PRIVATE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_link_libraries(planted_rewrites PRIVATE MLIR LLVM)
target_compile_options(planted_rewrites PRIVATE
  $<TARGET_PROPERTY:misfold_mlir,INTERFACE_COMPILE_OPTIONS>)
set_target_properties(planted_rewrites PROPERTIES
  PREFIX "" OUTPUT_NAME PlantedRewrites UNITY_BUILD ON)
