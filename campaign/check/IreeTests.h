//===- IreeTests.h - Functions with their own inputs and checks -----------===//
//
// IREE's end-to-end tests take no arguments and return nothing. These turn one
// into a function like any other.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_IREETESTS_H
#define MISFOLD_CAMPAIGN_CHECK_IREETESTS_H

#include "ir/case/Case.h"

namespace misfold {

/// Makes the entry return what it hands to `check.expect_*` ops, in their
/// place.
void returnChecked(Case &testCase);

/// Makes arguments of the constants that IREE is told not to fold, and with
/// `allTensors` of the entry's other constant tensors too. Returns their
/// values.
Tensors liftConstants(Case &testCase, bool allTensors);

/// Removes the ops that only keep IREE from optimising.
void removeBarriers(Case &testCase);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_IREETESTS_H
