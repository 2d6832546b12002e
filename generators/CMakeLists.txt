misfold_library(misfold_generators
  SOURCES
    Builders.cpp
    Choices.cpp
    Expression.cpp
    Generator.cpp
    Inputs.cpp
    Mutator.cpp
    Operands.cpp
    Program.cpp
    Records.cpp
    inputs/Arguments.cpp
    inputs/EdgeInputs.cpp
    inputs/KernelInputs.cpp
    inputs/MakeInputs.cpp
    inputs/RuleTable.cpp
    inputs/Sampler.cpp
    inputs/Solver.cpp
    inputs/Term.cpp
    inputs/Walker.cpp
    inputs/dialects/Affine.cpp
    inputs/dialects/ControlFlow.cpp
    inputs/dialects/Integer.cpp
    inputs/dialects/Iree.cpp
    inputs/dialects/Linalg.cpp
    inputs/dialects/Shaped.cpp
    inputs/dialects/Torch.cpp
    inputs/dialects/Vector.cpp
  LINKS misfold_evaluator ${MISFOLD_Z3})
target_include_directories(misfold_generators SYSTEM PRIVATE
  ${MISFOLD_Z3_HEADERS})

# Each file of these folders is a part of the library.
file(GLOB parts CONFIGURE_DEPENDS attention/*.cpp canonicalize/*.cpp gather/*.cpp
  iree/*.cpp loops/*.cpp memref/*.cpp mutate/*.cpp recipes/*.cpp torch/*.cpp
  tosa/*.cpp triton/*.cpp vector/*.cpp)
target_sources(misfold_generators PRIVATE ${parts})
