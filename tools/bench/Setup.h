//===- Setup.h - What bench and compare share -----------------------------===//

#ifndef MISFOLD_TOOLS_BENCH_SETUP_H
#define MISFOLD_TOOLS_BENCH_SETUP_H

#include "campaign/bench/Suite.h"
#include "campaign/store/Store.h"
#include "tools/Options.h"

namespace misfold {

/// A compiler, with the variants that SuiteOptions ask of it.
struct BenchCompiler {
  static Expected<BenchCompiler> create(const SuiteOptions &options);

  std::unique_ptr<Compiler> compiler;
  BenchSetup setup;
  std::vector<Variant> variants;
};

/// The user's kernels, or else the shipped ones.
Expected<std::vector<BenchKernel>> kernelsOf(const SuiteOptions &options,
                                             Compiler &compiler);

/// A copy of the workdir's store, which must exist.
Expected<std::unique_ptr<Store>> readStore(StringRef workdir);

/// Whether `name` is a file, and no stored run.
bool isRunFile(StringRef name);
/// A file of Google Benchmark's JSON; or a stored run, with its IR.
Expected<BenchRun> readRun(StringRef name, StringRef workdir);

} // namespace misfold

#endif // MISFOLD_TOOLS_BENCH_SETUP_H
