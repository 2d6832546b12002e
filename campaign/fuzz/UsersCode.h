//===- UsersCode.h - Which of a user's passes and ops get tested ----------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_USERSCODE_H
#define MISFOLD_CAMPAIGN_FUZZ_USERSCODE_H

#include "campaign/fuzz/Corpus.h"

namespace misfold {

/// The passes to mix into random recipes, with their anchors: those of the
/// `--mix-passes` flags in `given`, or else the user's own among the corpus's.
Expected<std::vector<UsersPass>> choosePasses(CompilerSet &compilers,
                                              const Corpus &corpus,
                                              ArrayRef<std::string> given);

/// The user's ops in `corpus` that the evaluator cannot run, each with the
/// reason.
std::map<std::string, std::string> opsWithoutMeaning(CompilerSet &compilers,
                                                     const Corpus &corpus);

/// Prints notes on what a run will test of the user's compiler, and on what it
/// will not.
void explainLearned(CompilerSet &compilers, const Corpus &corpus,
                    const Learned &learned, bool hasRandomRecipes);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_USERSCODE_H
