//===- FaultSearch.h - Finding the first snapshot that is wrong -----------===//
//
// This is the one algorithm behind all blame. It is used on the steps of a
// case, and then again inside the guilty step, on whatever snapshots its
// compiler can give.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_BLAME_FAULTSEARCH_H
#define MISFOLD_ORACLES_BLAME_FAULTSEARCH_H

#include "oracles/judge/Judge.h"

namespace misfold {

/// Judges snapshots of a compilation, in any order, and keeps the first wrong
/// snapshot after the last right one. A wrong snapshot before a right one does
/// not count, because a pass may break the IR and repair it again.
class FaultSearch {
public:
  /// What lies between two snapshots. It decides what to make of a snapshot
  /// that is neither clearly right nor clearly wrong.
  enum Granularity : uint8_t {
    /// Steps of a recipe or a lowering. If the evaluator cannot follow a step's
    /// output, the step becomes a part of the range that is blamed.
    Steps,
    /// Passes inside another project's compiler. As Steps, but the search goes
    /// on past new undefined behaviour, which a later pass may remove again.
    ProjectPasses,
    /// Patterns and folds inside a pass. IR that the evaluator cannot follow
    /// counts as right, because a range of patterns would name no bug.
    Rewrites,
  };

  struct Fault {
    /// What is wrong with the snapshot.
    Judgement judgement;
    /// As in Snapshot.
    Culprit rewrite;
    size_t position = 0;
    unsigned part = 0;
  };

  /// `start` is the IR before the first snapshot. With no `expectation`, only a
  /// failure of the compiler makes a snapshot wrong.
  FaultSearch(const Setup &setup, const Expectation *expectation,
              Granularity granularity, ModuleOp start);

  /// A SnapshotJudge. It returns Unsupported for a snapshot that proves
  /// nothing.
  Verdict operator()(const Snapshot &snapshot);

  /// From now on, a snapshot that is wrong in another way proves nothing.
  void requireVerdict(Verdict verdict) { wantedVerdict = verdict; }

  /// If the setup keeps IR, the fault has the IR before and after it.
  std::optional<Fault> fault() const;
  /// Whether some snapshots after the last right one have proved nothing, so
  /// that their passes may be to blame as well as the fault's.
  bool hasOtherSuspects() const { return longestRange(); }
  /// Whether the first of those proved nothing because of the StepLimit.
  bool hasRunOutOfSteps() const {
    return hasOtherSuspects() && longestRange()->cause == Cause::StepLimit;
  }
  /// "tile to vectorize": from the first of those passes to `last`. Only `last`
  /// if there are none.
  std::string suspectsUpTo(const std::string &last) const;
  /// A copy of the last right IR. It is kept for Rewrites, and for
  /// ProjectPasses if the setup keeps IR.
  ModuleOp lastRight() const { return *rightModule; }
  /// Whether the evaluator has run out of steps on the latest snapshot.
  bool seemsEndless() const { return latest.cause == Cause::StepLimit; }
  /// Whether the latest snapshot is wrong in more than undefined behaviour.
  bool hasWrongValue() const {
    return isFinding(latest.verdict) && !latest.onlyUndefined;
  }

private:
  /// Consecutive snapshots of one Snapshot::part that have proved nothing.
  struct Range {
    std::string firstPass;
    /// Why the first has proved nothing.
    Cause cause;
    unsigned part, length = 0;
    /// The evaluator has run out of steps on one of them.
    bool isTooSlow = false;
  };

  /// The longest run of unjudged passes that could hold the bug: the runs in
  /// other parts than the wrong one are left out. Null if there is none.
  const Range *longestRange() const;
  void noteDoubtful(const Snapshot &snapshot);
  Judgement examine(const Snapshot &snapshot) const;
  void noteRight(const Snapshot &snapshot);
  void noteWrong(const Snapshot &snapshot, Judgement judgement);

  const Setup &setup;
  const Expectation *expectation;
  Granularity granularity;
  std::optional<Verdict> wantedVerdict;

  OwningOpRef<ModuleOp> rightModule;
  /// The ranges that no right snapshot has cleared. That of the whole program
  /// includes the later snapshots of the parts.
  std::vector<Range> suspects;
  std::optional<Fault> firstWrong;
  /// The positions of the snapshots that the evaluator could not run.
  std::set<size_t> unjudged;
  Judgement latest;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_BLAME_FAULTSEARCH_H
