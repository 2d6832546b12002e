misfold_library(misfold_generators
  FOLDERS . SEPARATELY inputs/dialects recipes
  LINKS misfold_oracles ${MISFOLD_Z3})
target_include_directories(misfold_generators SYSTEM PRIVATE
  ${MISFOLD_Z3_HEADERS})
