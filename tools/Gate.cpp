//===- Gate.cpp - misfold gate --------------------------------------------===//

#include "report/FuzzOutput.h"
#include "report/GateOutput.h"
#include "tools/Subcommands.h"

namespace misfold {

namespace {
struct GateFlags : GateOptions {
  bool isForGitHub = false, isVerbose = false, json = false;
};
} // namespace

static CommandStatus run(const GateFlags &flags) {
  FuzzProgress progress(flags.isVerbose);
  Expected<GateResult> result =
      runGate(flags, progress, [](ArrayRef<ChangedPass> passes) {
        printChanges(llvm::errs(), passes);
      });
  if (!result)
    return result.takeError();
  printSummary(textStream(flags.json), result->fuzz, flags.isVerbose);
  printDiagnostics(textStream(flags.json), *result, flags.isForGitHub);
  if (flags.json)
    printJSON(describe(*result));
  return result->status;
}

Subcommand addGate(CLI::App &parent) {
  auto flags = std::make_shared<GateFlags>();
  FuzzOptions &fuzz = flags->fuzz;
  CLI::App &app = *parent.add_subcommand(
      "gate",
      "Fuzz the passes that a change affects, and fail only on new bugs");
  app.add_option("--since", flags->since,
                 "The commit of the baseline. Passes that the files changed "
                 "since then name get more time too")
      ->type_name("COMMIT");
  addDuration(app, "--time", fuzz.seconds,
              "How long the gate may take (default: 5m)");
  addJobs(app, fuzz.jobs);
  addPlan(app, fuzz.plan);
  addKnown(app, fuzz.known);
  app.add_option("--workdir", fuzz.workdir,
                 "Where findings are kept (default: misfold-gate)")
      ->type_name("DIR");
  app.add_flag("--github", flags->isForGitHub,
               "Print findings as annotations for GitHub Actions");
  app.add_flag("--no-feedback", fuzz.hasNoFeedback, "As for fuzz");
  app.add_flag("-v,--verbose", flags->isVerbose, "As for fuzz");
  addJSON(app, flags->json);
  addAllowances(app, fuzz.plan.judge.allowances);
  app.footer("Example: misfold gate --baseline ../main/build/bin/my-opt "
             "--since origin/main");
  return {&app, [flags] { return run(*flags); }};
}

} // namespace misfold
