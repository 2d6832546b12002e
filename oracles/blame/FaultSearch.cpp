//===- FaultSearch.cpp - Finding the first snapshot that is wrong ---------===//

#include "oracles/blame/FaultSearch.h"

#include "ir/verdict/CrashContext.h"
#include "ir/verdict/Validity.h"
#include "oracles/blame/Features.h"

namespace misfold {

/// Whether two values of Snapshot::part have any of the program in common.
static bool overlap(unsigned a, unsigned b) {
  return a == 0 || b == 0 || a == b;
}

FaultSearch::FaultSearch(const Setup &setup, const Expectation *expectation,
                         Granularity granularity, ModuleOp start)
    : setup(setup), expectation(expectation), granularity(granularity) {
  if (granularity == Rewrites ||
      (granularity == ProjectPasses && setup.keepsIR))
    rightModule = start.clone();
}

Judgement FaultSearch::examine(const Snapshot &snapshot) const {
  if (snapshot.failure)
    return Judgement::of(*snapshot.failure);
  if (!snapshot.module)
    return {Verdict::Unsupported};
  // A project's passes only make the IR slower to evaluate.
  if (granularity == ProjectPasses &&
      llvm::any_of(suspects, [&](const Range &range) {
        return range.isTooSlow && overlap(range.part, snapshot.part);
      }))
    return {Verdict::Unsupported};
  // A crash in the evaluator is not the compiler's.
  PhaseScope phase(Phase::Harness);
  return expectation ? expectation->compare(snapshot.module) : Judgement();
}

const FaultSearch::Range *FaultSearch::longestRange() const {
  const Range *longest = nullptr;
  for (const Range &range : suspects)
    if ((!firstWrong || overlap(range.part, firstWrong->part)) &&
        (!longest || range.length > longest->length))
      longest = &range;
  return longest;
}

void FaultSearch::noteDoubtful(const Snapshot &snapshot) {
  if (firstWrong && overlap(firstWrong->part, snapshot.part))
    return;
  if (!llvm::is_contained(llvm::map_range(suspects, std::mem_fn(&Range::part)),
                          snapshot.part))
    suspects.push_back({snapshot.rewrite.pass, latest.cause, snapshot.part});
  for (Range &range : suspects) {
    range.length += range.part == 0 || range.part == snapshot.part;
    range.isTooSlow |=
        range.part == snapshot.part && latest.cause == Cause::StepLimit;
  }
}

void FaultSearch::noteRight(const Snapshot &snapshot) {
  if (firstWrong && firstWrong->position <= snapshot.position &&
      overlap(firstWrong->part, snapshot.part))
    firstWrong.reset();
  std::erase_if(suspects, [&](const Range &range) {
    return overlap(range.part, snapshot.part);
  });
  if (ModuleOp module = snapshot.module;
      module && rightModule &&
      (!firstWrong || firstWrong->part == snapshot.part))
    rightModule = module.clone();
}

void FaultSearch::noteWrong(const Snapshot &snapshot, Judgement judgement) {
  // A wrong value in one part is better evidence than undefined behaviour in
  // another.
  if (firstWrong && firstWrong->position < snapshot.position &&
      (overlap(firstWrong->part, snapshot.part) || judgement.onlyUndefined))
    return;
  if (snapshot.module && granularity == Rewrites)
    judgement.features = featuresOfRewrite(*rightModule, snapshot.module);
  if (snapshot.module && rightModule && setup.keepsIR)
    judgement.after = printIfSafe(snapshot.module);
  firstWrong = {std::move(judgement), snapshot.rewrite, snapshot.position,
                snapshot.part};
}

Verdict FaultSearch::operator()(const Snapshot &snapshot) {
  latest = examine(snapshot);
  Verdict verdict = latest.verdict;

  if (verdict == Verdict::Unsupported)
    unjudged.insert(snapshot.position);

  bool isDoubtful = verdict == Verdict::Unsupported && granularity != Rewrites;
  if (isFinding(verdict))
    isDoubtful = verdict != wantedVerdict.value_or(verdict);

  if (isDoubtful) {
    noteDoubtful(snapshot);
    return Verdict::Unsupported;
  }
  if (isFinding(verdict))
    noteWrong(snapshot, latest);
  else
    noteRight(snapshot);
  return latest.onlyUndefined && granularity == ProjectPasses
             ? Verdict::Unsupported
             : verdict;
}

std::optional<FaultSearch::Fault> FaultSearch::fault() const {
  std::optional<Fault> fault = firstWrong;
  // The IR may have been wrong before this rewrite let the evaluator run it.
  if (fault && granularity == Rewrites &&
      unjudged.contains(fault->position - 1) &&
      fault->judgement.verdict == Verdict::WrongResult)
    fault->rewrite = {};
  if (fault && rightModule && setup.keepsIR)
    fault->judgement.before = printProgram(*rightModule);
  return fault;
}

std::string FaultSearch::suspectsUpTo(const std::string &last) const {
  return hasOtherSuspects() ? longestRange()->firstPass + " to " + last : last;
}

} // namespace misfold
