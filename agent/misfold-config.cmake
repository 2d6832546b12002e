# find_package(misfold CONFIG) reads this file.

# misfold_add_agent(TARGET)
#
# Compiles misfold's agent into TARGET, an executable that calls MlirOptMain().
# The agent needs only the headers and libraries that MlirOptMain() does.
function(misfold_add_agent target)
  target_sources(${target} PRIVATE
    ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/MisfoldAgent.cpp)
endfunction()
