//===- Replay.h - Runs stored findings again ------------------------------===//

#ifndef MISFOLD_CAMPAIGN_TRIAGE_REPLAY_H
#define MISFOLD_CAMPAIGN_TRIAGE_REPLAY_H

#include "campaign/CommandStatus.h"
#include "campaign/store/FindingQuery.h"
#include "oracles/judge/Judge.h"

namespace misfold {

enum class ReplayState : uint8_t { Fails, Fixed, NotJudged };
StringRef nameOf(ReplayState state);

/// One finding, run with one compiler.
struct ReplayOutcome {
  Judgement judgement;
  ReplayState state = ReplayState::NotJudged;
  /// The finding's status before this outcome was applied to it.
  Status oldStatus = Status::New;
  /// Why it was not judged, or its new signature; often empty.
  std::string remark;
};

/// Judges the reproducer of `finding`, with the meanings that its ops had when
/// it was found. That changes `compilers`, so call this in a Worker.
Expected<Judgement> replay(CompilerSet &compilers, const Finding &finding,
                           const Allowances &allowances);
ReplayState stateOf(const Finding &finding, const Judgement &replayed);

struct CompilerReplay {
  /// Compiler::title() and Toolchain::flags().
  std::string title, flags;
  /// One for each record of the FindingSet.
  std::vector<ReplayOutcome> outcomes;
};

struct ReplayResult {
  std::vector<CompilerReplay> compilers;
  CommandStatus status;
};

/// Runs the reproducer of each finding with each of `toolchains`. Marks the
/// findings that are fixed or have regressed, in `findings` and in its store.
Expected<ReplayResult> replayFindings(FindingSet &findings,
                                      ArrayRef<Toolchain> toolchains,
                                      const Allowances &allowances);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_TRIAGE_REPLAY_H
