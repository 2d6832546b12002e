misfold_library(misfold_oracles
  SOURCES
    judge/Expectation.cpp
    judge/Judge.cpp
    blame/Blame.cpp
    blame/Tracer.cpp
    shrink/ApplyFirstStep.cpp
    shrink/Bypass.cpp
    shrink/DropArguments.cpp
    shrink/DropInputSets.cpp
    shrink/DropLinalgOperands.cpp
    shrink/DropOps.cpp
    shrink/DropSteps.cpp
    shrink/Reduction.cpp
    shrink/ReplaceByValue.cpp
    shrink/Results.cpp
    shrink/Shrink.cpp
    shrink/SimplifyData.cpp
    lit/Checker.cpp
    lit/Confirm.cpp
    lit/LitTest.cpp
  LINKS misfold_evaluator)
target_compile_definitions(misfold_oracles PRIVATE
  MISFOLD_MLIR_OPT="${MISFOLD_MLIR_OPT}"
  MISFOLD_MLIR_RUNNER="${MISFOLD_MLIR_RUNNER}"
  MISFOLD_FILECHECK="${MISFOLD_FILECHECK}"
  MISFOLD_RUNNER_UTILS="$<TARGET_FILE:mlir_c_runner_utils>")
