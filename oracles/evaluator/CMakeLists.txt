misfold_library(misfold_evaluator
  SOURCES
    Boundary.cpp
    Combiner.cpp
    Evaluator.cpp
    FloatArithmetic.cpp
    Machine.cpp
    OpTable.cpp
    ParallelScope.cpp
    Reductions.cpp
    RowSample.cpp
    Workgroup.cpp
  LINKS misfold_core)
file(GLOB dialects CONFIGURE_DEPENDS dialects/*.cpp)
target_sources(misfold_evaluator PRIVATE ${dialects})
