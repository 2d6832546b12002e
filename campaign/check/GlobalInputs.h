//===- GlobalInputs.h - The contents of globals as inputs -----------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_GLOBALINPUTS_H
#define MISFOLD_CAMPAIGN_CHECK_GLOBALINPUTS_H

#include "ir/case/Case.h"

namespace misfold {

/// Wraps `testCase` in a new entry function. That takes an extra memref for
/// each mutable global, copies it into the global, and calls the old entry. The
/// result has no input sets yet. Returns nullopt if there is no mutable global.
std::optional<Case> withGlobalsAsArguments(const Case &testCase);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_GLOBALINPUTS_H
