//===- StepContracts.h - Steps that may change a program's meaning --------===//
//
// The steps of random recipes have preconditions; see generators/recipes. The
// steps of a user's file are run as they are.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_STEPCONTRACTS_H
#define MISFOLD_CAMPAIGN_CHECK_STEPCONTRACTS_H

#include "ir/case/Case.h"
#include "ir/verdict/Judgement.h"

namespace misfold {

/// If `finding` is a wrong result from a step that does not promise to preserve
/// the meaning of `testCase`, returns why it does not.
std::optional<std::string> explainByContract(const Case &testCase,
                                             const Judgement &finding);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_STEPCONTRACTS_H
