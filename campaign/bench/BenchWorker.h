//===- BenchWorker.h - Compiles and times one kernel ----------------------===//

#ifndef MISFOLD_CAMPAIGN_BENCH_BENCHWORKER_H
#define MISFOLD_CAMPAIGN_BENCH_BENCHWORKER_H

#include "campaign/bench/Kernel.h"
#include "campaign/bench/NamedRecipes.h"
#include "compiler/isolation/Worker.h"
#include "oracles/judge/Judge.h"
#include "oracles/perf/Timing.h"

namespace misfold {

/// One way to compile each kernel.
struct Variant {
  CompilerSet *compilers = nullptr;
  /// The recipe name under which its timings are stored.
  std::string name;
  /// A user's passes, and a named recipe to follow them.
  Recipe passes;
  const NamedRecipe *recipe = nullptr;
  /// The user's `--tuning`, which overrides the recipe's.
  Recipe tuning;
  /// The flags that have `misfold bench` do the same, quoted for a shell.
  std::string flags;
};

/// What all variants share.
struct BenchSetup {
  const Target *target = nullptr;
  Allowances allowances;
};

/// The result for one variant of one kernel.
struct Measurement {
  Timing timing;
  Judgement judgement;
  /// For a finding, the kernel with its steps, as `misfold check` takes them.
  std::string reproducer;
};

/// Compiles, checks and times all variants of a kernel in one Worker, so that
/// they use the same buffers. If a variant kills the worker, the others
/// continue in a new one.
class BenchWorker {
public:
  /// All three must outlive this.
  BenchWorker(const BenchKernel &kernel, ArrayRef<Variant> variants,
              const BenchSetup &setup);

  /// Compiles and checks each variant. An error is misfold's own failure.
  Error prepare();
  /// Adds a sample to a variant that has passed, and can be timed.
  Error sample(size_t variant);

  /// One for each variant.
  std::vector<Measurement> results;

private:
  /// Sends a request to the worker. Returns the seconds of a sample, or nullopt
  /// if the reply has updated `results` instead.
  Expected<std::optional<json::Value>> ask(StringRef action, size_t variant);

  const BenchKernel &kernel;
  ArrayRef<Variant> variants;
  const BenchSetup &setup;
  std::unique_ptr<Worker> worker;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_BENCH_BENCHWORKER_H
