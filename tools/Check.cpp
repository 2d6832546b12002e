//===- Check.cpp - misfold check ------------------------------------------===//

#include "report/Checks.h"
#include "tools/Subcommands.h"

namespace misfold {

namespace {
struct CheckFlags : CheckOptions {
  bool isQuiet = false, json = false;
};
} // namespace

static CommandStatus run(const CheckFlags &flags) {
  Expected<CheckSummary> summary =
      checkFiles(flags, [&](const CheckResult &result, bool hasSeveralRuns) {
        if (!flags.json &&
            (isFinding(result.judgement.verdict) || !flags.isQuiet))
          print(llvm::outs(), result, hasSeveralRuns);
      });
  if (!summary)
    return summary.takeError();
  if (flags.json)
    printJSON(describe(*summary));
  llvm::outs().flush();
  printSummary(llvm::errs(), *summary, /*listsUnjudged=*/!flags.allowsUnjudged);
  if (summary->hasFinding && !flags.json)
    llvm::errs() << "To shrink a finding into a lit test: misfold reduce FILE "
                    "--function NAME -o OUT\n";
  return summary->status;
}

Subcommand addCheck(CLI::App &parent) {
  auto flags = std::make_shared<CheckFlags>();
  CheckFlags &options = *flags;
  CLI::App &app = *parent.add_subcommand(
      "check", "Check that passes preserve the results of the functions in "
               "existing .mlir files");
  app.add_option("files", options.files,
                 ".mlir files, folders of them, or - for stdin")
      ->required();
  addJudging(app, options.judge);
  addSelection(app, options.selection);
  addKnown(app, options.known);
  addJobs(app, options.jobs);
  app.add_flag("--allow-unjudged", options.allowsUnjudged,
               "Succeed even if the passes change a function that cannot be "
               "judged, or a RUN line cannot be followed, as long as anything "
               "is judged");
  app.add_flag("-q,--quiet", options.isQuiet,
               "Print only findings and the summary");
  addJSON(app, options.json);
  app.footer(
      "Example: misfold check mlir/test/Dialect/Tensor/canonicalize.mlir");
  return {&app, [flags] { return run(*flags); }};
}

} // namespace misfold
