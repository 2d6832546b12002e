# The part without MLIR, which misfold-replay links too.
misfold_library(misfold_values NO_MLIR
  FOLDERS values SOURCES verdict/Verdict.cpp)

misfold_library(misfold_ir
  FOLDERS case runlines verdict EXCEPT verdict/Verdict.cpp
  LINKS misfold_support misfold_values)
