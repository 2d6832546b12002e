misfold_library(misfold_values NO_MLIR
  SOURCES Compare.cpp Element.cpp Float.cpp Npy.cpp Tensor.cpp)
