//===- Bisect.cpp - misfold bisect ----------------------------------------===//

#include "report/BisectOutput.h"
#include "tools/Subcommands.h"

namespace misfold {

namespace {
struct BisectFlags : BisectOptions {
  bool json = false;
};
} // namespace

static CommandStatus run(const BisectFlags &flags) {
  Expected<BisectResult> result = runBisect(
      flags, [](const BisectStep &step) { print(llvm::errs(), step); });
  if (!result)
    return result.takeError();
  print(textStream(flags.json), *result);
  if (flags.json)
    printJSON(describe(*result));
  return Exit::Success;
}

Subcommand addBisect(CLI::App &parent) {
  auto flags = std::make_shared<BisectFlags>();
  BisectFlags &options = *flags;
  SuiteOptions &suite = options.suite;
  CLI::App &app = *parent.add_subcommand(
      "bisect",
      "Find the commit that caused or fixed a finding, or caused a slowdown");
  app.add_option("id", options.subject,
                 "A finding's id, or KERNEL/RECIPE for a slowdown")
      ->required();
  app.add_option("--build", options.buildCommand,
                 "The shell command that builds the commit that is checked out")
      ->type_name("COMMAND");
  app.add_option("--builds", options.folder,
                 "Instead of commits, search this folder of builds, in the "
                 "order of their names")
      ->type_name("DIR")
      ->excludes("--build");
  app.add_option("--old,--good", options.oldName,
                 "A commit or build from before the change (default: go back "
                 "until one is found)")
      ->type_name("NAME");
  app.add_option("--new,--bad", options.newName,
                 "A commit or build from after the change (default: HEAD, or "
                 "the last build)")
      ->type_name("NAME");
  addToolchain(app, suite.judge.toolchain);
  addAllowances(app, options.allowances);
  addWorkdir(app, suite.workdir);
  addJSON(app, options.json);
  for (CLI::Option *option :
       {app.add_option_function<std::string>(
               "--passes",
               [&suite](const std::string &text) { suite.judge.passes = text; },
               "As for bench")
            ->type_name("PASSES"),
        addRepeated(app, "--kernel-files", suite.files, "As for nightly")
            ->type_name("PATH"),
        addCount(app, "--samples", suite.samples, 1, 10'000, "As for bench"),
        addCount(app, "--min-effect", options.leastPercent, 0, 1000,
                 "As for compare")})
    option->group("For a slowdown");
  app.footer("Example: misfold bisect 3f9a --build 'ninja -C build my-opt'");
  return {&app, [flags] { return run(*flags); }};
}

} // namespace misfold
