//===- Compare.cpp - misfold compare --------------------------------------===//

#include "report/Benchmarks.h"
#include "tools/Subcommands.h"

namespace misfold {

namespace {
struct CompareFlags : CompareOptions {
  bool showsAll = false, json = false;
};
} // namespace

static CommandStatus run(const CompareFlags &flags) {
  Expected<CompareResult> comparison = runCompare(flags);
  if (!comparison)
    return comparison.takeError();
  print(textStream(flags.json), *comparison, flags.showsAll);
  if (flags.json)
    printJSON(describe(*comparison));
  return comparison->status;
}

Subcommand addCompare(CLI::App &parent) {
  auto flags = std::make_shared<CompareFlags>();
  CompareFlags &options = *flags;
  CLI::App &app = *parent.add_subcommand(
      "compare", "Say which kernels are slower in B than in A");
  app.add_option("A", options.first,
                 "The baseline. Either a stored run (a label, an id, last, "
                 "last~N, or a file of Google Benchmark's JSON), or a setting "
                 "to time now (linked, toolchain=DIR, opt-tool=EXE, "
                 "recipe=NAME, passes=PASSES or tuning=PASSES)")
      ->required();
  app.add_option("B", options.second, "The run or setting to compare with A")
      ->required();
  addSuite(app, options.suite);
  addJSON(app, options.json);
  addCount(app, "--min-effect", options.leastPercent, 0, 1000,
           "Ignore changes of up to this many percent (default: 5)");
  app.add_flag("--time-same-code", options.timesSameCode,
               "Test kernels whose machine code is identical too");
  app.add_flag("--across-machines", options.mixesMachines,
               "Compare stored runs of different machines");
  app.add_flag("--all", options.showsAll, "List unchanged kernels too");
  app.footer("Examples: misfold compare last~1 last\n"
             "          misfold compare toolchain=build/toolchains/21 linked");
  return {&app, [flags] { return run(*flags); }};
}

} // namespace misfold
