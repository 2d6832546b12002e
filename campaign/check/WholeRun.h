//===- WholeRun.h - Runs the passes on a whole chunk ----------------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_WHOLERUN_H
#define MISFOLD_CAMPAIGN_CHECK_WHOLERUN_H

#include "campaign/check/ParseChunk.h"

namespace misfold {

struct WholeRun {
  /// Set if the passes failed. Every function then counts as changed.
  std::optional<Verdict> failure;

  struct FunctionOutcome {
    /// The function has changed, or a symbol that it reaches has.
    bool isChanged = true;
    /// The verdict on the function as the passes left it in the chunk. It is
    /// set only if the function is public, has inputs, and is not alone in the
    /// chunk.
    std::optional<Judgement> judgement;
  };
  /// One for each FunctionUnderTest.
  std::vector<FunctionOutcome> functions;
  /// Changed code that no tested function reaches: each symbol with a body, and
  /// for each module, the first op that is in no function.
  std::vector<Operation *> others;
};

/// Runs `recipe` on a copy of `whole`, the module that `functions` were read
/// from, in a child process. An error means that misfold's own code crashed.
Expected<WholeRun> runOnWhole(const Setup &setup, ModuleOp whole,
                              const Recipe &recipe,
                              ArrayRef<const FunctionUnderTest *> functions);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_WHOLERUN_H
