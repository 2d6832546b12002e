# find_package(misfold CONFIG) reads this file.

# misfold_add_agent(TARGET)
#
# Compiles misfold's agent into TARGET, an executable that calls MlirOptMain().
# The agent needs only the headers and libraries that MlirOptMain() does.
function(misfold_add_agent target)
  set(agent ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/MisfoldAgent.cpp)
  target_sources(${target} PRIVATE ${agent})
  # The agent looks at the whole module after each pattern, which is slow without
  # optimization. Its own code is not under test, so a debug build loses nothing.
  set_property(SOURCE ${agent} TARGET_DIRECTORY ${target}
    APPEND PROPERTY COMPILE_OPTIONS -O2)
endfunction()
