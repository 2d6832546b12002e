misfold_library(misfold_evaluator
  SOURCES
    Evaluator.cpp
    FloatArithmetic.cpp
    Machine.cpp
    OpTable.cpp
    Reductions.cpp
    dialects/Affine.cpp
    dialects/ArithFloat.cpp
    dialects/ArithInteger.cpp
    dialects/ControlFlow.cpp
    dialects/Linalg.cpp
    dialects/LinalgPack.cpp
    dialects/Math.cpp
    dialects/MemRef.cpp
    dialects/Shaped.cpp
    dialects/Tensor.cpp
  LINKS misfold_core)
