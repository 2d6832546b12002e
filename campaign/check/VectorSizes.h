//===- VectorSizes.h - Keeps inputs within a schedule's vector sizes ------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_VECTORSIZES_H
#define MISFOLD_CAMPAIGN_CHECK_VECTORSIZES_H

#include "campaign/check/FunctionUnderTest.h"
#include "oracles/judge/Judge.h"

namespace misfold {

/// `transform.structured.vectorize` requires its `vector_sizes` to cover the
/// loops of each op. If `tested` has dynamic sizes, this replaces its input
/// sets with sets that fit, some of which are about as large as is allowed.
void keepToVectorSizes(const Setup &setup, FunctionUnderTest &tested);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_VECTORSIZES_H
