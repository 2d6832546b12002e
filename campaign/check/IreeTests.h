//===- IreeTests.h - Turns IREE's end-to-end tests into functions ---------===//
//
// IREE's end-to-end tests take no arguments and return nothing: their inputs
// are opaque constants, and they check results with `check.expect_*` ops. The
// functions here give such a test real arguments and results.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_IREETESTS_H
#define MISFOLD_CAMPAIGN_CHECK_IREETESTS_H

#include "ir/case/Case.h"

namespace misfold {

/// Removes the entry's `check.expect_*` ops, and returns their non-constant
/// operands instead.
void returnChecked(Case &testCase);

/// Makes arguments of the constants that IREE is told not to fold, and with
/// `allTensors` of the entry's other constant tensors too. Returns their
/// values.
Tensors liftConstants(Case &testCase, bool allTensors);

/// Removes the ops that only keep IREE from optimising.
void removeBarriers(Case &testCase);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_IREETESTS_H
