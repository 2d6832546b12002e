//===- Eval.cpp - misfold eval --------------------------------------------===//

#include "report/Evaluation.h"
#include "tools/Subcommands.h"

namespace misfold {

namespace {
struct EvalFlags : EvalOptions {
  bool json = false;
};
} // namespace

static CommandStatus run(const EvalFlags &flags) {
  Expected<EvalResult> result =
      evaluateFile(flags, flags.json ? toJSONText : toText);
  if (!result)
    return result.takeError();
  for (const std::string &error : result->errors)
    printError(error);
  if (!flags.json)
    llvm::outs() << llvm::join(result->texts, "");
  else if (!result->texts.empty())
    llvm::outs() << "{\"results\":[" << llvm::join(result->texts, ",")
                 << "]}\n";
  return result->status;
}

Subcommand addEval(CLI::App &parent) {
  auto flags = std::make_shared<EvalFlags>();
  EvalFlags &options = *flags;
  CLI::App &app = *parent.add_subcommand(
      "eval", "Print the evaluator's results for a file");
  app.add_option("file", options.file, "An .mlir file, or - for stdin")
      ->required();
  addSelection(app, options.selection);
  addJSON(app, options.json);
  addProfile(app, options.profile);
  addToolchain(app, options.toolchain);
  app.footer("Example: misfold gen --seed 7 | misfold eval -");
  return {&app, [flags] { return run(*flags); }};
}

} // namespace misfold
