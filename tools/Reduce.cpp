//===- Reduce.cpp - misfold reduce ----------------------------------------===//

#include "report/Checks.h"
#include "tools/Subcommands.h"

namespace misfold {

namespace {
struct ReduceFlags : ReduceOptions {
  bool json = false;
};
} // namespace

static CommandStatus run(const ReduceFlags &flags) {
  if (flags.json && flags.output == "-")
    return makeError("--json and -o - both need the output");
  ReduceProgress progress;
  Expected<ReduceResult> reduction = reduceFile(flags, progress);
  if (!reduction)
    return reduction.takeError();
  if (flags.json)
    printJSON(describe(*reduction, flags.output));
  if (reduction->finding)
    printReduced(textStream(flags.json || flags.output == "-"),
                 *reduction->finding, flags.output);
  else
    print(llvm::errs(), reduction->result);
  if (reduction->status.code == Exit::Success)
    llvm::errs() << "There is no finding to reduce, so nothing was written.\n";
  return reduction->status;
}

Subcommand addReduce(CLI::App &parent) {
  auto flags = std::make_shared<ReduceFlags>();
  ReduceFlags &options = *flags;
  CLI::App &app = *parent.add_subcommand(
      "reduce", "Shrink the first failure in a file into a lit test");
  app.add_option("file", options.file, "An .mlir file, or - for stdin")
      ->required();
  app.add_option("-o,--output", options.output,
                 "The file for the lit test. During the run it holds the "
                 "smallest case so far")
      ->type_name("OUT")
      ->required();
  addJudging(app, options.judge);
  addSelection(app, options.selection);
  addDuration(app, "--time", options.seconds,
              "Time limit for shrinking (default: 5m)");
  addJSON(app, options.json);
  app.footer("Example: misfold reduce model.mlir "
             "--passes=--canonicalize -o small.mlir");
  return {&app, [flags] { return run(*flags); }};
}

} // namespace misfold
