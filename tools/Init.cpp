//===- Init.cpp - misfold init --------------------------------------------===//

#include "report/InitOutput.h"
#include "support/io/Files.h"
#include "tools/Flags.h"
#include "tools/Subcommands.h"

#include "llvm/Support/Path.h"

namespace misfold {

static CommandStatus run(const InitOptions &options) {
  if (llvm::sys::fs::exists(options.output))
    return makeError(
        options.output +
        " is there already; remove it, or name another file with -o");
  Expected<Survey> survey = surveyProject(options);
  if (!survey)
    return survey.takeError();
  if (Error error = writeFile(
          options.output,
          configFor(*survey, llvm::sys::path::parent_path(options.output))))
    return error;
  printSummary(llvm::outs(), *survey, options.output);
  return Exit::Success;
}

Subcommand addInit(CLI::App &parent) {
  auto options = std::make_shared<InitOptions>();
  CLI::App &app = *parent.add_subcommand(
      "init", "Write a misfold.toml for your project, from its build folder "
              "and lit tests");
  app.add_option("build", options->build,
                 "The project's build folder (default: build)");
  app.add_option(
         "--opt-tool", options->optTool,
         "The project's opt tool (default: the one that most tests run)")
      ->type_name("EXE");
  addRepeated(app, "--corpus", options->corpora,
              "A folder of its lit tests (default: all in its sources)")
      ->type_name("DIR");
  app.add_option("-o,--output", options->output,
                 "The file to write (default: misfold.toml)")
      ->type_name("FILE");
  app.footer("Example: misfold init build");
  return {&app, [options] { return run(*options); }};
}

} // namespace misfold
