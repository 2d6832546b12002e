//===- WholeRun.h - What passes do to a chunk as a whole ------------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_WHOLERUN_H
#define MISFOLD_CAMPAIGN_CHECK_WHOLERUN_H

#include "campaign/check/ParseChunk.h"

namespace misfold {

struct WholeRun {
  /// Why the passes have not got through. Then all counts as changed.
  std::optional<Verdict> failure;

  struct FunctionOutcome {
    /// The function has changed, or a symbol that it reaches has.
    bool isChanged = true;
    /// What evaluating it gives, if it is public, has inputs, and is not all
    /// that the chunk has.
    std::optional<Judgement> judgement;
  };
  /// One for each subject.
  std::vector<FunctionOutcome> functions;
  /// The code that has changed and that no subject reaches: each symbol that
  /// has a body, and for each module the first op that is in no function.
  std::vector<Operation *> others;
};

/// Runs `recipe` on a copy of `whole` in a child process. That is the module
/// which `subjects` were read from. An error means that misfold's own code
/// died.
Expected<WholeRun> runOnWhole(const Setup &setup, ModuleOp whole,
                              const Recipe &recipe,
                              ArrayRef<const FunctionUnderTest *> functions);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_WHOLERUN_H
