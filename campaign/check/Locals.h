//===- Locals.h - Makes a function's local data visible ---------*- C++ -*-===//

#ifndef MISFOLD_CAMPAIGN_CHECK_LOCALS_H
#define MISFOLD_CAMPAIGN_CHECK_LOCALS_H

#include "ir/case/Case.h"

namespace misfold {

/// Many lit tests compute into buffers that they allocate and never read, so no
/// miscompile could show. Returns a copy of `testCase` without inputs, in which
/// the new buffers and empty tensors of the entry block are arguments, and its
/// unused values are results. Nothing if there are none, or if the entry has
/// callers.
std::optional<Case> withLocalsVisible(const Case &testCase);

/// Whether `testCase` has no result, global or function with no body, and only
/// reads its memref arguments. Then only its locals can show a miscompile.
bool hasNoOutputs(const Case &testCase);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_LOCALS_H
