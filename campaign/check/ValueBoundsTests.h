//===- ValueBoundsTests.h - Judges tests of MLIR's value bounds -----------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_VALUEBOUNDSTESTS_H
#define MISFOLD_CAMPAIGN_CHECK_VALUEBOUNDSTESTS_H

#include "ir/MLIR.h"

namespace misfold {

/// A pass may replace `test.reify_bound` by any valid bound, so its result
/// cannot be compared. This clamps each result to the tightest bound, which
/// gives one value for all valid bounds and another for an invalid one.
void clampReifiedBounds(ModuleOp module);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_VALUEBOUNDSTESTS_H
