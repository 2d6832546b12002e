//===- Projections.h - What models do to Q, K and V first -------*- C++ -*-===//

#ifndef MISFOLD_GENERATORS_WORKLOADS_ATTENTION_PROJECTIONS_H
#define MISFOLD_GENERATORS_WORKLOADS_ATTENTION_PROJECTIONS_H

#include "generators/workloads/attention/Axes.h"

namespace misfold {

/// Applies a rotary embedding to `x`, whose tokens are along the axis `tokens`.
/// The size of its last axis, 'd', must be even.
NamedTensor rotated(Program &p, Axes &axes, const NamedTensor &x, char tokens);

/// A K or V of `type` with the axes `letters`, which is stored as i8, i4 or
/// fp8, with one scale for each token and head.
NamedTensor dequantized(Program &p, Axes &axes, StringRef letters, Type type);

} // namespace misfold

#endif // MISFOLD_GENERATORS_WORKLOADS_ATTENTION_PROJECTIONS_H
