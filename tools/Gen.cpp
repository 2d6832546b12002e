//===- Gen.cpp - misfold gen ----------------------------------------------===//

#include "campaign/fuzz/Gen.h"
#include "tools/Subcommands.h"

namespace misfold {

static CommandStatus run(const GenOptions &flags) {
  Expected<std::string> text = generateTest(flags);
  if (!text)
    return text.takeError();
  llvm::outs() << *text;
  return Exit::Success;
}

Subcommand addGen(CLI::App &parent) {
  auto flags = std::make_shared<GenOptions>();
  GenOptions &options = *flags;
  CLI::App &app =
      *parent.add_subcommand("gen", "Print one case as a runnable .mlir file");
  addPlan(app, options.plan);
  addCount(app, "--index", options.index, 0, UINT64_MAX,
           "Index of the case, in a fuzz run with the same --seed and "
           "--no-feedback (default: 0)");
  app.add_option("--choices", options.choicesFile,
                 "Generate the case from this libFuzzer input, such as a file "
                 "in WORKDIR/corpus")
      ->type_name("FILE");
  app.footer("Example: misfold gen --family attention --target cpu --seed 7");
  return {&app, [flags] { return run(*flags); }};
}

} // namespace misfold
