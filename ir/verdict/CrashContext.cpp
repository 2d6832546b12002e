//===- CrashContext.cpp - What a process is doing, in case it dies --------===//

#include "ir/verdict/CrashContext.h"
#include "support/process/ChildProcess.h"

#include <utility>

namespace misfold {

void CrashContext::enter(StringRef name) {
  pass = name;
  script = pattern = op = suspectPattern = suspectOp = "";
}

Culprit CrashContext::culprit() const {
  if (!suspectPattern.str().empty())
    return {step, pass.str(), suspectPattern.str(), suspectOp.str()};
  return {step, pass.str(), (pattern.str().empty() ? script : pattern).str(),
          op.str()};
}

static CrashContext unsharedContext;
static CrashContext *current = &unsharedContext;

CrashContext &crashContext() { return *current; }
void setCrashContext(CrashContext &context) { current = &context; }

PhaseScope::PhaseScope(Phase phase)
    : outerPhase(std::exchange(current->phase, phase)) {
  bool isLimited = phase == Phase::Compile || phase == Phase::Execute;
  outerCpuTimer = limitCpuTime(isLimited ? current->timeLimit : 0);
  // Only Compile has a wall-clock limit. During Execute a target waits for
  // subprocesses and devices, which have their own time limits.
  outerClockTimer = limitClockTime(
      phase == Phase::Compile ? clockTimeFactor * current->timeLimit : 0);
}

PhaseScope::~PhaseScope() {
  setitimer(ITIMER_PROF, &outerCpuTimer, nullptr);
  setitimer(ITIMER_REAL, &outerClockTimer, nullptr);
  current->phase = outerPhase;
}

} // namespace misfold
