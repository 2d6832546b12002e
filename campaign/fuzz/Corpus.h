//===- Corpus.h - Reads existing programs, to mutate and learn from -------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_CORPUS_H
#define MISFOLD_CAMPAIGN_FUZZ_CORPUS_H

#include "compiler/CompilerSet.h"
#include "generators/learned/Learn.h"
#include "generators/mutate/Mutate.h"

namespace misfold {

struct Corpus {
  /// Each function that evaluates quickly and has informative outputs, in order
  /// of file and line.
  std::vector<Seed> seeds;
  /// The uses of the user's ops that the generator can imitate.
  ExamplesByOp examples;
  /// One use of each of the user's ops, as the text of its outline(), by name.
  std::map<std::string, std::string> usersOps;
  /// For each op of `examples`, the ops in the chunks that have it.
  std::map<std::string, std::set<std::string, std::less<>>> neighbours;
  /// Each pass on a RUN line, with its options. The compiler may lack it.
  std::vector<UsersPass> passes;
};

/// Reads the MLIR files under `directories`. They are parsed in up to `jobs`
/// workers, never in this process. `notes` is told how many functions were
/// taken as seeds, and why the others were not. The only error is a directory
/// that cannot be listed.
Expected<Corpus> loadCorpus(CompilerSet &compilers,
                            ArrayRef<std::string> directories, unsigned jobs,
                            raw_ostream &notes);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_CORPUS_H
