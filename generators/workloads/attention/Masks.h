//===- Masks.h - The masks of an attention ----------------------*- C++ -*-===//

#ifndef MISFOLD_GENERATORS_WORKLOADS_ATTENTION_MASKS_H
#define MISFOLD_GENERATORS_WORKLOADS_ATTENTION_MASKS_H

#include "generators/workloads/attention/Axes.h"

namespace misfold {

/// Applies a causal, sliding-window, padding, boolean or additive mask to
/// `scores`, or none. Every mask leaves each query a key, because the softmax
/// of a fully masked row is all NaN, which would hide a miscompile.
NamedTensor masked(Program &p, Axes &axes, const NamedTensor &scores);

} // namespace misfold

#endif // MISFOLD_GENERATORS_WORKLOADS_ATTENTION_MASKS_H
