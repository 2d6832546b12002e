//===- Standalone.h - Wrap a case in a self-contained `@main` -------------===//
//
// misfold can call compiled code only with scalars and ranked tensors, and
// reads only the returned values. Any other entry function is wrapped in a
// generated `@main`, which builds the arguments and collects the effects in
// MLIR.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_JUDGE_STANDALONE_H
#define MISFOLD_ORACLES_JUDGE_STANDALONE_H

#include "compiler/Target.h"

namespace misfold {

/// Whether the entry function can be called and checked directly, without a
/// wrapper.
bool isCallable(const Case &testCase);

/// Returns a copy of `testCase` whose entry is a `@main` without arguments. It
/// calls the original entry on the input set `inputSet`, and returns everything
/// that the evaluator observes as scalars, ranked tensors and plain memrefs.
/// External functions get a body that records each call. Returns nullopt if
/// that input set cannot be evaluated.
std::optional<Case> standalone(const Case &testCase, unsigned inputSet);

/// The form of `testCase` that goes into a reproducer for `target`. Normally
/// that is standalone(). For a kernel, or for a compiler that receives its
/// inputs separately, it is the original case with only the input set
/// `inputSet`.
Case testable(const Target &target, const Case &testCase, unsigned inputSet);

} // namespace misfold

#endif // MISFOLD_ORACLES_JUDGE_STANDALONE_H
