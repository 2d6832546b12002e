//===- Regressions.h - The lit tests of bugs already found ----------------===//

#ifndef MISFOLD_CAMPAIGN_REGRESSIONS_H
#define MISFOLD_CAMPAIGN_REGRESSIONS_H

#include "core/CaseFile.h"
#include "oracles/judge/Judge.h"

namespace misfold {

/// The `.mlir` files under `directory`, in order of their paths.
Expected<std::vector<CaseFile>> readRegressions(StringRef directory);

/// Judges the file's `@main` with the passes and on the target that its header
/// names. The parser runs in this process.
Expected<Judgement> replay(Compiler &compiler, const CaseFile &file,
                           const Allowances &allowances);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_REGRESSIONS_H
