//===- Symptoms.h - Findings that are one bug -----------------------------===//

#ifndef MISFOLD_CAMPAIGN_TRIAGE_SYMPTOMS_H
#define MISFOLD_CAMPAIGN_TRIAGE_SYMPTOMS_H

#include "campaign/triage/Finding.h"

namespace misfold {

/// Names the code that the rewrite of `signature` runs. That is the rewrite
/// itself, except that all scripts that vectorize share their code.
std::string codeBehind(const BugSignature &signature);

/// The rewrite of `judgement`, and what the verifier or the evaluator says of
/// its output, without types and numbers; or for a crash, its CrashSite. Empty
/// for a wrong value, a timeout and a crash of a tool or of compiled code.
std::string complaintOf(const Judgement &judgement);

/// Sets Finding::symptomOf for each of `findings` that fails a run, and is the
/// same bug as an earlier one that does.
void groupSymptoms(ArrayRef<Finding *> findings);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_TRIAGE_SYMPTOMS_H
