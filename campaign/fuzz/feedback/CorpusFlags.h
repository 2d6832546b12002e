//===- CorpusFlags.h - What a corpus was made with ------------------------===//
//
// Which inputs have a feature depends on the passes, and on the programs that
// are mutated. Minimizing with other ones would remove what the corpus is for.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_CORPUSFLAGS_H
#define MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_CORPUSFLAGS_H

#include "campaign/fuzz/Plan.h"

namespace misfold {

/// Notes, in a file beside `folder`, that `plan` adds to the corpus there.
Error noteCorpusFlags(const Plan &plan, StringRef folder);

/// Notes that the corpus in `source` has been added to that in `folder`.
Error mergeCorpusFlags(StringRef source, StringRef folder);

/// An error if a run with other flags than `plan`'s has added to it.
Error checkCorpusFlags(const Plan &plan, StringRef folder);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_CORPUSFLAGS_H
