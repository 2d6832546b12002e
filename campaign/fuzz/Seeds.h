//===- Seeds.h - Loads existing programs to mutate ------------------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_SEEDS_H
#define MISFOLD_CAMPAIGN_FUZZ_SEEDS_H

#include "compiler/CompilerSet.h"
#include "generators/mutate/Mutate.h"

namespace misfold {

/// Returns a seed for each function in the MLIR files under `directories` that
/// evaluates quickly and has informative outputs, in order of file and line.
/// The files are parsed in up to `jobs` workers, never in this process. `notes`
/// is told how many functions were taken, and why the others were not. The only
/// error is a directory that cannot be listed.
Expected<std::vector<Seed>> loadSeeds(CompilerSet &compilers,
                                      ArrayRef<std::string> directories,
                                      unsigned jobs, raw_ostream &notes);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_SEEDS_H
