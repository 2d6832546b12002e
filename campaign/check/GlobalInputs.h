//===- GlobalInputs.h - The contents of globals as inputs -----------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_GLOBALINPUTS_H
#define MISFOLD_CAMPAIGN_CHECK_GLOBALINPUTS_H

#include "ir/case/Case.h"

namespace misfold {

/// `testCase` behind a new entry, which takes one more memref for each global
/// that is not constant, copies it into that global, and calls the old entry.
/// It has no inputs yet. Nothing if there is no such global.
std::optional<Case> withGlobalsAsArguments(const Case &testCase);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_GLOBALINPUTS_H
