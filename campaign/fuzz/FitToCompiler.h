//===- FitToCompiler.h - What of the generators' a tool cannot take -------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_FITTOCOMPILER_H
#define MISFOLD_CAMPAIGN_FUZZ_FITTOCOMPILER_H

#include "campaign/fuzz/Plan.h"

namespace misfold {

/// Leaves out of `plan` the rules and steps that the compiler's tool cannot
/// read, and says so on `notes`. An error if that leaves nothing to fuzz with.
Error fitToCompiler(Compiler &compiler, Plan &plan, raw_ostream &notes);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_FITTOCOMPILER_H
