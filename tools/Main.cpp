//===- Main.cpp - The command line ----------------------------------------===//

#include "backends/Targets.h"
#include "tools/Config.h"
#include "tools/Subcommands.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"

#include <csignal>

using namespace misfold;

namespace {
struct ConfigOptions {
  std::string path;
  bool isOff = false;
};
} // namespace

static void addConfig(CLI::App &app, ConfigOptions &options, bool isRead) {
  CLI::Option *path =
      app.add_option(
             "--config", options.path,
             std::string("Read defaults for the flags from this TOML file") +
                 (isRead ? " (default: misfold.toml, if it is there)" : ""))
          ->type_name("FILE");
  if (isRead)
    app.add_flag("--no-config", options.isOff, "Read no misfold.toml")
        ->excludes(path);
}

/// Applies the config file to the parsed command. The file can name programs to
/// run. So commands such as `check`, which are run among other people's files,
/// read one only with `--config`.
static Error configure(CLI::App &app, const ConfigOptions &options) {
  CLI::App *command = &app;
  while (!command->get_subcommands().empty())
    command = command->get_subcommands().front();
  std::string path = options.path;
  if (path.empty() && !options.isOff &&
      command->get_option_no_throw("--no-config") &&
      llvm::sys::fs::exists(defaultConfig)) {
    path = defaultConfig;
    llvm::errs() << "misfold: note: reading " << path << "\n";
  }
  if (path.empty())
    return Error::success();
  CLI::App scratch;
  Subcommand nightly = addNightly(scratch);
  return applyConfig(path, *nightly.app, *command);
}

static CommandStatus parseAndRun(int argc, char **argv) {
  CLI::App app("A differential fuzzer for MLIR tensor compilers", "misfold");
  app.require_subcommand(0, 1);
  app.footer("Example: misfold fuzz --time 60s");
  app.set_version_flag(
      "--version", formatv("misfold {0} (MLIR {1}, store format {2})",
                           MISFOLD_VERSION, LLVM_VERSION_STRING, storeFormat)
                       .str());
  Subcommand commands[] = {addInit(app),     addFuzz(app),   addGen(app),
                           addEval(app),     addCheck(app),  addReduce(app),
                           addFindings(app), addBench(app),  addCompare(app),
                           addReport(app),   addMerge(app),  addNightly(app),
                           addGate(app),     addBisect(app), addDoctor(app)};
  ConfigOptions config;
  for (const char *name : {"fuzz", "nightly", "gate", "bisect"})
    addConfig(*app.get_subcommand(name), config, /*isRead=*/true);
  for (CLI::App *command :
       {app.get_subcommand("check"), app.get_subcommand("eval"),
        app.get_subcommand("reduce"),
        app.get_subcommand("findings")->get_subcommand("replay"),
        app.get_subcommand("bench")})
    addConfig(*command, config, /*isRead=*/false);

  if (argc > 1 && argv[1][0] != '-' && llvm::none_of(commands, [&](auto &row) {
        return row.app->get_name() == argv[1];
      }))
    return makeError(Twine("unknown command '") + argv[1] +
                     "'; see misfold --help");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success &help) {
    app.exit(help);
    return Exit::Success;
  } catch (const CLI::ParseError &error) {
    return makeError(error.what());
  }
  if (Error error = configure(app, config))
    return error;
  for (auto &[command, action] : commands)
    if (command->parsed())
      return action();
  return makeError("no command given; see misfold --help");
}

static int exitCodeOf(const CommandStatus &status) {
  if (!status.error.empty())
    printError(status.error);
  return int(status.code);
}

int main(int argc, char **argv) {
  // Make a write beyond `ulimit -f` fail with an error, instead of killing us.
  std::signal(SIGXFSZ, SIG_IGN);
  registerBackends();
  try {
    int exitCode = exitCodeOf(parseAndRun(argc, argv));
    llvm::outs().flush();
    if (std::error_code code = llvm::outs().error()) {
      llvm::outs().clear_error();
      return exitCodeOf(
          harnessError("cannot write the output: " + code.message()));
    }
    return exitCode;
  } catch (const std::exception &error) {
    return exitCodeOf(harnessError(error.what()));
  }
}
