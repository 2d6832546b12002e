//===- Kernel.h - The functions that are to be timed ----------------------===//

#ifndef MISFOLD_CAMPAIGN_BENCH_KERNEL_H
#define MISFOLD_CAMPAIGN_BENCH_KERNEL_H

#include "ir/case/CaseFile.h"

namespace misfold {

struct BenchKernel {
  CaseFile chunk;
  std::string function;
  /// That of the function; after the file's, unless it starts with that.
  std::string name;
  /// As in Timing.
  std::string sourceHash;
  /// Why its arguments cannot be made, if they cannot.
  std::string flaw;
  /// A command finds it without its path.
  bool isShipped = false;

  /// It runs MLIR's parser, and so belongs in a Worker. The case has no inputs.
  Expected<Case> read(Compiler &compiler) const;
};

/// The functions in `paths`, which are files or folders; all of them, or those
/// that one of `words` names, or else is a part of the name of. An error names
/// a file that cannot be read, or a function whose arguments cannot be made.
Expected<std::vector<BenchKernel>> findKernels(Compiler &compiler,
                                               ArrayRef<std::string> paths,
                                               ArrayRef<std::string> words);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_BENCH_KERNEL_H
