//===- Gate.cpp - A whole run of misfold gate -----------------------------===//

#include "campaign/gate/Gate.h"

#include <chrono>

namespace misfold {

/// The shares of `--time` for comparing the builds' passes, and for the cases
/// and the triage that are under way when fuzzing stops.
static constexpr double comparingShare = 0.04, finishingShare = 0.15;

/// A pass that has changed must have been tested, unless the user has chosen
/// the passes to test and left that pass out.
static CommandStatus statusOf(const GateResult &result, bool hasChosenPasses) {
  if (result.fuzz.status.code != Exit::Success)
    return result.fuzz.status;
  if (result.fuzz.wasInterrupted)
    return {Exit::HarnessFailed, "the gate was interrupted"};
  const auto &exercised = result.fuzz.stats.exercise.passes;
  for (const ChangedPass &pass : result.changedPasses) {
    auto untested = [&](StringRef why) {
      return CommandStatus(
          Exit::HarnessFailed,
          formatv("{0} has changed, but was not tested: {1}", pass.name, why));
    };
    if (pass.differs && !pass.isMixedIn && !hasChosenPasses)
      return untested("no test in --corpus runs it; add such a test, or "
                      "choose the passes to test with --mix-passes");
    if (auto counts = exercised.find(pass.name);
        pass.isMixedIn && counts != exercised.end() &&
        counts->second.judged == 0 &&
        (pass.differs || counts->second.changed > 0))
      return untested(counts->second.whyUntested());
  }
  return Exit::Success;
}

Expected<GateResult>
runGate(const GateOptions &options, FuzzListener &listener,
        function_ref<void(ArrayRef<ChangedPass>)> onChanges) {
  auto start = std::chrono::steady_clock::now();
  FuzzOptions fuzz = options.fuzz;
  PlanOptions &plan = fuzz.plan;
  if (plan.judge.toolchain.baseline.empty())
    return makeError("give --baseline, the build from before the change");
  std::vector<std::string> changedFiles;
  if (!options.since.empty())
    if (Error error = filesChangedSince(options.since).moveInto(changedFiles))
      return makeError("--since: " + llvm::toString(std::move(error)));

  GateResult result;
  double seconds = *fuzz.seconds;
  // With --passes, each case runs all the passes anyway.
  if (!plan.judge.passes) {
    if (Error error = findChangedPasses(plan, changedFiles, jobsFor(fuzz.jobs),
                                        comparingShare * seconds)
                          .moveInto(result.changedPasses))
      return error;
    onChanges(result.changedPasses);
  }
  for (const ChangedPass &pass : result.changedPasses)
    if (pass.isMixedIn && !llvm::is_contained(plan.focusedPasses, pass.name))
      plan.focusedPasses.push_back(pass.name);

  std::chrono::duration<double> spent =
      std::chrono::steady_clock::now() - start;
  fuzz.seconds =
      std::max((1 - finishingShare) * seconds - spent.count(), seconds / 2);
  fuzz.endsAtFinding = true;
  if (Error error = runFuzz(fuzz, listener).moveInto(result.fuzz))
    return error;
  for (const RunFinding &met : result.fuzz.findings)
    result.sources.push_back(
        failsRun(met.finding.status)
            ? findSourceOf(met.finding.judgement.culprit, options.since)
            : std::nullopt);
  result.status = statusOf(result, !plan.mixedPasses.empty());
  return result;
}

} // namespace misfold
