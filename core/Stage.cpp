//===- Stage.cpp - What a process is doing, in case it dies ---------------===//

#include "core/Stage.h"
#include "core/ChildProcess.h"

#include <utility>

namespace misfold {

void Stage::enter(StringRef name) {
  pass = name;
  script = pattern = op = suspectPattern = suspectOp = "";
}

Culprit Stage::culprit() const {
  if (!suspectPattern.str().empty())
    return {step, pass.str(), suspectPattern.str(), suspectOp.str()};
  return {step, pass.str(), (pattern.str().empty() ? script : pattern).str(),
          op.str()};
}

static Stage unsharedStage;
static Stage *current = &unsharedStage;

Stage &currentStage() { return *current; }
void setCurrentStage(Stage &stage) { current = &stage; }

PhaseScope::PhaseScope(Phase phase)
    : outerPhase(std::exchange(current->phase, phase)) {
  bool isLimited = phase == Phase::Compile || phase == Phase::Execute;
  outerCpuTimer = limitCpuTime(isLimited ? current->timeLimit : 0);
  // A target waits for tools and devices, which have limits of their own.
  outerClockTimer = limitClockTime(
      phase == Phase::Compile ? clockTimeFactor * current->timeLimit : 0);
}

PhaseScope::~PhaseScope() {
  setitimer(ITIMER_PROF, &outerCpuTimer, nullptr);
  setitimer(ITIMER_REAL, &outerClockTimer, nullptr);
  current->phase = outerPhase;
}

} // namespace misfold
