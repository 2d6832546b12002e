//===- Upstream.h - Whether a failure is stock MLIR's ---------------------===//

#ifndef MISFOLD_ORACLES_BLAME_UPSTREAM_H
#define MISFOLD_ORACLES_BLAME_UPSTREAM_H

#include "oracles/judge/Judge.h"

namespace misfold {

/// Whether stock MLIR goes wrong as the user's compiler has in `finding`, when
/// it is given the IR that went into the failing step. Where the evaluator
/// could not follow the steps before that one, stock MLIR has to run those too.
/// False if the compiler under test is stock MLIR.
bool failsUpstreamToo(const Setup &setup, const Case &testCase,
                      const Judgement &finding);

} // namespace misfold

#endif // MISFOLD_ORACLES_BLAME_UPSTREAM_H
