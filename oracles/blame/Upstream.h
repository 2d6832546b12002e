//===- Upstream.h - Whether stock MLIR has the same bug -------------------===//

#ifndef MISFOLD_ORACLES_BLAME_UPSTREAM_H
#define MISFOLD_ORACLES_BLAME_UPSTREAM_H

#include "oracles/judge/Judge.h"

namespace misfold {

/// Whether stock MLIR fails in the same way as `finding` when it is given the
/// IR that went into the failing step. If the evaluator could not check that
/// IR, stock MLIR starts from the last IR that it could check. False if the
/// compiler under test is stock MLIR.
bool failsUpstreamToo(const Setup &setup, const Case &testCase,
                      const Judgement &finding);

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
