//===- StepContracts.h - What a step of a user's file does not promise ----===//
//
// The steps of random recipes have preconditions; see generators/recipes. The
// steps of a user's file are run as they are, so here the inputs must fit them.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_STEPCONTRACTS_H
#define MISFOLD_CAMPAIGN_CHECK_STEPCONTRACTS_H

#include "campaign/check/FunctionUnderTest.h"
#include "oracles/judge/Judge.h"

namespace misfold {

/// `transform.structured.vectorize` requires its `vector_sizes` to cover the
/// loops of each op. If some input sets of `tested` have dynamic sizes that are
/// too large for that, replaces them with sets that have not.
void keepToVectorSizes(const Setup &setup, FunctionUnderTest &tested);

/// If `finding` is a wrong result from a step that does not promise to preserve
/// the meaning of `testCase`, returns why it does not.
std::optional<std::string> explainByContract(const Case &testCase,
                                             const Judgement &finding);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_STEPCONTRACTS_H
