//===- BenchCompiler.h - Sets up a compiler and kernels to time -----------===//

#ifndef MISFOLD_CAMPAIGN_BENCH_BENCHCOMPILER_H
#define MISFOLD_CAMPAIGN_BENCH_BENCHCOMPILER_H

#include "campaign/JudgeOptions.h"
#include "campaign/bench/Suite.h"
#include "campaign/triage/Finding.h"

namespace misfold {

/// What to time, for `bench` and `compare`.
struct SuiteOptions {
  std::vector<std::string> files, kernels, recipes;
  JudgeOptions judge = {.allowances = {.timeLimit = 120}};
  unsigned samples = 30;
  std::string workdir = defaultWorkdir;
};

/// A compiler, with one Variant for each recipe that SuiteOptions select.
struct BenchCompiler {
  static Expected<BenchCompiler> create(const SuiteOptions &options);

  std::unique_ptr<CompilerSet> compilers;
  BenchSetup setup;
  std::vector<Variant> variants;
};

/// The user's kernels, or else the shipped ones.
Expected<std::vector<BenchKernel>> kernelsOf(const SuiteOptions &options,
                                             CompilerSet &compilers);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_BENCH_BENCHCOMPILER_H
