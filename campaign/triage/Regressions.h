//===- Regressions.h - The lit tests of bugs already found ----------------===//

#ifndef MISFOLD_CAMPAIGN_TRIAGE_REGRESSIONS_H
#define MISFOLD_CAMPAIGN_TRIAGE_REGRESSIONS_H

#include "campaign/triage/KnownBugs.h"
#include "ir/case/CaseFile.h"
#include "oracles/judge/Judge.h"

namespace misfold {

/// `--known` and `--no-known`.
struct KnownOptions {
  std::vector<std::string> directories;
  /// Leaves out the shipped tests.
  bool isOff = false;
};

struct RegressionTests {
  /// The tests in the user's `--known` folders, and misfold's own
  /// `regressions/`. Those of a folder are in order of their paths.
  std::vector<CaseFile> own, shipped;
};

Expected<RegressionTests> loadRegressions(const KnownOptions &options);

/// Whether the test is for a fixed bug: it records a signature, and has no
/// XFAIL. Any other test counts as an open bug for as long as it fails.
bool isFixed(const CaseFile &file);

/// Judges the file with its own passes, on the target that its header names.
/// Gives its first finding, if it has one. The parser runs in this process.
Expected<Judgement> replay(CompilerSet &compilers, const CaseFile &file,
                           const Allowances &allowances);

/// The bug of an open `file` that has been replayed.
KnownBug bugOf(const CaseFile &file, const Judgement &replayed);

/// Makes the bug of `file` known, under the signature that it has `replayed`
/// with and under each of its symptoms.
void addOpenBug(KnownBugs &known, const CaseFile &file,
                const Judgement &replayed);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_TRIAGE_REGRESSIONS_H
