misfold_library(misfold_evaluator
  SOURCES
    Attention.cpp
    Boundary.cpp
    Checks.cpp
    Combiner.cpp
    Evaluator.cpp
    FloatArithmetic.cpp
    Kernel.cpp
    Promises.cpp
    Machine.cpp
    Narrowing.cpp
    OpTable.cpp
    ParallelScope.cpp
    Reductions.cpp
    RowSample.cpp
    Workgroup.cpp
  LINKS misfold_core)
file(GLOB dialects CONFIGURE_DEPENDS dialects/*.cpp)
target_sources(misfold_evaluator PRIVATE ${dialects})
