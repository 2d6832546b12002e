//===- Standalone.h - A case as a program that needs nothing else ---------===//
//
// Compiled code is called with scalars and ranked tensors, and only its results
// are read. Any other function gets a `@main` that does the rest in MLIR.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_JUDGE_STANDALONE_H
#define MISFOLD_ORACLES_JUDGE_STANDALONE_H

#include "compiler/Target.h"

namespace misfold {

/// Whether compiled code can be judged by calling the entry as it is.
bool isCallable(const Case &testCase);

/// A copy whose entry is a `@main` with no arguments. That calls the case's
/// entry on one input set, and returns as scalars, ranked tensors and plain
/// memrefs all that the evaluator observes of it. Functions with no body get
/// one that records each call. Nothing if the set cannot be evaluated.
std::optional<Case> standalone(const Case &testCase, unsigned inputSet);

/// What a test for `target` holds of `testCase`: standalone(); or for a kernel,
/// and for a compiler that is handed its inputs, the case with just that set.
Case testable(const Target &target, const Case &testCase, unsigned inputSet);

} // namespace misfold

#endif // MISFOLD_ORACLES_JUDGE_STANDALONE_H
