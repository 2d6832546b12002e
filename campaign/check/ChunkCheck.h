//===- ChunkCheck.h - Judges one chunk of a user's file -------------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_CHUNKCHECK_H
#define MISFOLD_CAMPAIGN_CHECK_CHUNKCHECK_H

#include "campaign/check/ParseChunk.h"
#include "campaign/triage/Finding.h"

namespace misfold {

/// diagnosePatiently() for a user's function. If the function has no inputs, or
/// is undefined on them, its passes are still run to catch crashes and invalid
/// IR.
Expected<Judgement> judgeOnTarget(const Setup &setup,
                                  FunctionUnderTest &tested);

/// A function, or other code that the passes change, and its verdicts.
struct CheckedCode {
  FunctionUnderTest tested;
  /// One for each target, unless a finding has ended the check.
  std::vector<Judgement> judgements;
  /// The passes change it or what it calls, or may do so.
  bool isChanged = false;
  /// The failure shows only in the whole chunk, so there is no case to shrink.
  bool needsChunk = false;

  /// Whether any target has judged what the passes make of it.
  bool isJudged() const;
};

/// Whether `chunk` has an `expected-error`, as `--verify-diagnostics` reads it.
bool expectsError(const CaseFile &chunk);
inline constexpr const char *errorIsExpected = "it expects an error";

struct ChunkCheck {
  CompilerSet &compilers;
  std::vector<const Target *> targets;
  Allowances allowances;
  Recipe recipe;
  /// Replaces the `// tuning:` of the chunk's header.
  std::optional<Recipe> tuning;
  /// The user has asked for some functions only.
  bool isFiltered = false;
  /// The user has chosen targets that run code, so their lowering is under
  /// test.
  bool testsLowering = false;
  bool stopsAtFinding = false;

  /// Judges each function on its own, so that one failure hides no other. Then
  /// runs the passes on the whole of `chunk`, as lit does, to learn what they
  /// change and to see what goes wrong only there.
  Expected<std::vector<CheckedCode>> run(const CaseFile &chunk,
                                         ParsedChunk parsed) const;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_CHUNKCHECK_H
