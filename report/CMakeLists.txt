file(GLOB assets CONFIGURE_DEPENDS dashboard/assets/*)
list(APPEND assets ${MISFOLD_CHART_JS} ${MISFOLD_DIFF_JS})
add_custom_command(OUTPUT Assets.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${assets}" -DOUTPUT=Assets.cpp
    -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${assets} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  VERBATIM)

misfold_library(misfold_assets NO_MLIR
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/Assets.cpp)
misfold_library(misfold_report FOLDERS .
  LINKS misfold_assets misfold_campaign)
