//===- Steps.h - Running a command as a step of a job ---------------------===//

#ifndef MISFOLD_TOOLS_NIGHTLY_STEPS_H
#define MISFOLD_TOOLS_NIGHTLY_STEPS_H

#include "tools/nightly/Night.h"

namespace misfold {

struct StepResult {
  /// It has passed even if the command has found something, and is skipped if
  /// that has judged nothing.
  NightlyCheck check;
  /// What the command has printed with `--json`, if anything.
  json::Object printed;
};

/// Runs `command` in a child process, whose standard error is this one's. So
/// each has a compiler of its own, and a crash costs only that step.
StepResult runStep(const Twine &name, function_ref<Exit()> command);

/// Whether SIGINT or SIGTERM has come since the first step began. The step
/// under way is told of it too.
bool isInterrupted();

} // namespace misfold

#endif // MISFOLD_TOOLS_NIGHTLY_STEPS_H
