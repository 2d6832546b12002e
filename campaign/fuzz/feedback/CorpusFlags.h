//===- CorpusFlags.h - Records the flags that made a corpus ---------------===//
//
// An input's features depend on the passes and on the programs that are
// mutated. Minimizing a corpus with other flags would delete the inputs that
// matter, so the flags of each run are kept in `corpus.flags`.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_CORPUSFLAGS_H
#define MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_CORPUSFLAGS_H

#include "campaign/fuzz/Plan.h"

namespace misfold {

/// Records the flags of `plan` for the corpus in `folder`.
Error noteCorpusFlags(const Plan &plan, StringRef folder);

/// Adds the flags recorded for the corpus in `source` to those for `folder`.
Error mergeCorpusFlags(StringRef source, StringRef folder);

/// Fails if a run with other flags than `plan`'s has added to the corpus.
Error checkCorpusFlags(const Plan &plan, StringRef folder);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_CORPUSFLAGS_H
