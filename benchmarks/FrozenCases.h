//===- FrozenCases.h - Cases that outlast their generator -----------------===//
//
// A case is its recipe, its input sets and its program, which has no indents:
//
//   // passes: --canonicalize
//   // inputs: 2x2=1,2,3,4 =0.5
//   func.func @kernel(...
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_BENCHMARKS_FROZENCASES_H
#define MISFOLD_BENCHMARKS_FROZENCASES_H

#include "campaign/fuzz/Plan.h"

namespace misfold {

/// The tuning for O0, with which most of a run's cases are compiled.
Recipe fastTuning();
/// With the code generator that `mlir-runner -O0` has.
Recipe plainTuning();

/// The plan of `misfold fuzz --target rewrite --seed 1`.
Plan ordinaryPlan();

/// The first `count` cases of ordinaryPlan() that pass on `rewrite` and `cpu`.
std::string freezeCases(CompilerSet &compilers, size_t count);

/// The text of each case in what freezeCases() has given.
SmallVector<StringRef> splitCases(StringRef text);

Case thaw(mlir::MLIRContext &context, StringRef text);

} // namespace misfold

#endif // MISFOLD_BENCHMARKS_FROZENCASES_H
