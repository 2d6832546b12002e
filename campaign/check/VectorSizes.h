//===- VectorSizes.h - Keeps inputs within a schedule's vector sizes ------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_VECTORSIZES_H
#define MISFOLD_CAMPAIGN_CHECK_VECTORSIZES_H

#include "campaign/check/FunctionUnderTest.h"
#include "oracles/judge/Judge.h"

namespace misfold {

/// `transform.structured.vectorize` requires its `vector_sizes` to cover the
/// loops of each op. If some input sets of `tested` have dynamic sizes that are
/// too large for that, replaces them with sets that have not.
void keepToVectorSizes(const Setup &setup, FunctionUnderTest &tested);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_VECTORSIZES_H
