//===- Suite.h - Times many kernels in interleaved rounds -----------------===//

#ifndef MISFOLD_CAMPAIGN_BENCH_SUITE_H
#define MISFOLD_CAMPAIGN_BENCH_SUITE_H

#include "campaign/bench/BenchWorker.h"

namespace misfold {

/// Decides whether to time a variant, given the results of all variants of its
/// kernel.
using IsWorthTiming = function_ref<bool(ArrayRef<Measurement>, size_t variant)>;

/// Compiles and checks each variant of each kernel. Then takes one sample of
/// each in every round, so that drift in the machine's speed affects all alike.
/// The result is ordered by kernel, and then by variant. If `machine` is given,
/// it receives the timings of the gauges.
Expected<std::vector<Measurement>>
measure(ArrayRef<BenchKernel> kernels, ArrayRef<Variant> variants,
        const BenchSetup &setup, unsigned rounds, IsWorthTiming isWorthTiming,
        std::vector<Timing> *machine = nullptr);

/// "AMD EPYC 9B45 (znver5), 2 cores". It has no host name, since CI gives each
/// job another.
std::string describeMachine();

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_BENCH_SUITE_H
