//===- FitToCompiler.h - Turns off what an external tool cannot read ------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_FITTOCOMPILER_H
#define MISFOLD_CAMPAIGN_FUZZ_FITTOCOMPILER_H

#include "campaign/fuzz/Plan.h"

namespace misfold {

/// Turns off in `plan` the generator rules whose ops the compiler's tool cannot
/// parse, and the recipe steps that it lacks, and lists them on `notes`. It is
/// an error if nothing is left to fuzz with.
Error fitToCompiler(CompilerSet &compilers, Plan &plan, raw_ostream &notes);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_FITTOCOMPILER_H
