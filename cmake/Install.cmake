# What `cmake --install` installs, and the Debian package of the same.

set(data ${CMAKE_INSTALL_DATADIR}/misfold)
set_target_properties(misfold misfold-fuzzer PROPERTIES
  INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS misfold misfold-fuzzer misfold-replay)
foreach(script nightly slurm toolchain)
  install(PROGRAMS scripts/${script} TYPE BIN RENAME misfold-${script})
endforeach()
# support/io/Installation.cpp looks for these under their paths in the sources.
install(DIRECTORY corpus regressions DESTINATION ${data}
  PATTERN __pycache__ EXCLUDE)
file(GLOB drivers RELATIVE ${PROJECT_SOURCE_DIR} backends/*/*.py)
foreach(driver IN LISTS drivers)
  cmake_path(GET driver PARENT_PATH folder)
  install(FILES ${driver} DESTINATION ${data}/${folder})
endforeach()
install(FILES packaging/misfold.bash RENAME misfold
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES .github/workflows/nightly.yml
  DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)

# Parts of these are compiled in, and their licences ask to go along.
foreach(package libcli11-dev libclang-rt-22-dev libjs-chart.js libsqlitecpp-dev
    libzstd-dev nlohmann-json3-dev node-diff)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/third-party
    RENAME ${package} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The misfold developers")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "It runs random programs through MLIR's passes and lowerings, compares the
results with a naive evaluator, and shrinks each failure into a lit test.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is run or loaded by its path: mlir-opt, mlir-runner, FileCheck, and the
# runner's library.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "mlir-22-tools, llvm-22-tools, libmlir-22")
# For bundles, and for misfold-toolchain.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "lld-22, python3-venv")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, slurm-client")
include(CPack)
