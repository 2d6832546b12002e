//===- Suite.h - Timing many kernels by turns -----------------------------===//

#ifndef MISFOLD_CAMPAIGN_BENCH_SUITE_H
#define MISFOLD_CAMPAIGN_BENCH_SUITE_H

#include "campaign/bench/BenchWorker.h"

namespace misfold {

/// Says, from what has come of a kernel's variants, whether to time one.
using IsWorthTiming = function_ref<bool(ArrayRef<Measurement>, size_t variant)>;

/// Compiles and checks each variant of each kernel. Then it takes one sample of
/// each in every round, so that all see the same changes in the machine's
/// speed. The result has the variants of each kernel in turn. With `machine`,
/// the gauges are timed too, into that.
Expected<std::vector<Measurement>>
measure(ArrayRef<BenchKernel> kernels, ArrayRef<Variant> variants,
        const BenchSetup &setup, unsigned rounds, IsWorthTiming isWorthTiming,
        std::vector<Timing> *machine = nullptr);

/// "AMD EPYC 9B45 (znver5), 2 cores". It has no host name, since CI gives each
/// job another.
std::string describeMachine();

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_BENCH_SUITE_H
