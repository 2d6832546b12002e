//===- Upstream.h - Whether stock MLIR has the same bug -------------------===//

#ifndef MISFOLD_ORACLES_BLAME_UPSTREAM_H
#define MISFOLD_ORACLES_BLAME_UPSTREAM_H

#include "oracles/judge/Judge.h"

namespace misfold {

/// Sets `finding.isUpstream` if stock MLIR fails in the same way when it is
/// given the IR that went into the failing step, and else `isInBaseline` if the
/// baseline does. If the evaluator could not check that IR, they start from the
/// last IR that it could check. Nothing is upstream if stock MLIR is under
/// test.
void compareWithControls(const Setup &setup, const Case &testCase,
                         Judgement &finding);

/// A shortcut for a `step` that a tool has failed on `input`. If the linked
/// MLIR fails in the same way, returns the linked MLIR's finding, marked as
/// upstream. Most failures of a user's tool are upstream's, and tracing one in
/// this process costs a fraction of tracing it in the tool.
std::optional<Judgement> blameOnLinkedMlir(const Setup &setup,
                                           const Case &testCase,
                                           const Step &step, ModuleOp input,
                                           const Expectation &expectation);

} // namespace misfold

#endif // MISFOLD_ORACLES_BLAME_UPSTREAM_H
