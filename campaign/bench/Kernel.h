//===- Kernel.h - The functions that are to be timed ----------------------===//

#ifndef MISFOLD_CAMPAIGN_BENCH_KERNEL_H
#define MISFOLD_CAMPAIGN_BENCH_KERNEL_H

#include "compiler/CompilerSet.h"

namespace misfold {

struct BenchKernel {
  CaseFile chunk;
  std::string function;
  /// The function's name, prefixed by "FILE." unless it starts with the file's
  /// name.
  std::string name;
  /// As in Timing.
  std::string sourceHash;
  /// Why its arguments cannot be made, if they cannot.
  std::string flaw;
  /// It is one of misfold's own kernels, so a command needs no path for it.
  bool isShipped = false;

  /// It runs MLIR's parser, and so belongs in a Worker. The case has no inputs.
  Expected<Case> read(CompilerSet &compilers) const;
};

/// The public functions in `paths`, which are files or folders. If there are
/// `words`, only the kernels that a word names exactly, or failing that, whose
/// names contain it. An error names a file that cannot be read, or a function
/// for which no arguments can be generated.
Expected<std::vector<BenchKernel>> findKernels(CompilerSet &compilers,
                                               ArrayRef<std::string> paths,
                                               ArrayRef<std::string> words);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_BENCH_KERNEL_H
