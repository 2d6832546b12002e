//===- FaultSearch.cpp - Finding the first snapshot that is wrong ---------===//

#include "oracles/blame/FaultSearch.h"

#include "ir/verdict/CrashContext.h"
#include "ir/verdict/Validity.h"
#include "oracles/blame/Features.h"

namespace misfold {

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
  // A crash in the evaluator is not the compiler's.
  PhaseScope phase(Phase::Harness);
  return expectation ? expectation->compare(snapshot.module) : Judgement();
}

void FaultSearch::noteRight(const Snapshot &snapshot) {
  if (firstWrong && firstWrong->position <= snapshot.position)
    firstWrong.reset();
  suspect.reset();
  if (ModuleOp module = snapshot.module; module && rightModule)
    rightModule = module.clone();
}

void FaultSearch::noteWrong(const Snapshot &snapshot, Judgement judgement) {
  if (firstWrong && firstWrong->position < snapshot.position)
    return;
  if (snapshot.module && granularity == Rewrites)
    judgement.features = featuresOfRewrite(*rightModule, snapshot.module);
  if (snapshot.module && rightModule && setup.keepsIR)
    judgement.after = printIfSafe(snapshot.module);
  firstWrong = {std::move(judgement), snapshot.rewrite, snapshot.position};
}

Verdict FaultSearch::operator()(const Snapshot &snapshot) {
  latest = examine(snapshot);
  Verdict verdict = latest.verdict;

  bool isDoubtful = verdict == Verdict::Unsupported && granularity != Rewrites;
  if (isFinding(verdict))
    isDoubtful = verdict != wantedVerdict.value_or(verdict) ||
                 (latest.onlyUndefined && granularity == ProjectPasses);

  if (isDoubtful) {
    if (!suspect && !firstWrong) {
      suspect = snapshot.rewrite;
      suspectsCause = latest.cause;
    }
    return Verdict::Unsupported;
  }
  if (isFinding(verdict))
    noteWrong(snapshot, latest);
  else
    noteRight(snapshot);
  return verdict;
}

std::optional<FaultSearch::Fault> FaultSearch::fault() const {
  std::optional<Fault> fault = firstWrong;
  if (fault && rightModule && setup.keepsIR)
    fault->judgement.before = printProgram(*rightModule);
  return fault;
}

std::string FaultSearch::suspectsUpTo(const std::string &last) const {
  return suspect ? suspect->pass + " to " + last : last;
}

} // namespace misfold
