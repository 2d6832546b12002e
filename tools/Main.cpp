//===- Main.cpp - The command line ----------------------------------------===//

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
             std::string("Take the flags that are not given from this file") +
                 (isRead ? " (default: misfold.toml, if it is there)" : ""))
          ->type_name("FILE");
  if (isRead)
    app.add_flag("--no-config", options.isOff, "Read no misfold.toml")
        ->excludes(path);
}

/// The file names programs to run. So the commands that are given other
/// people's files do not take one that happens to lie beside those.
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
  CLI::App scratch;
  NightlyOptions unused;
  return path.empty()
             ? Error::success()
             : applyConfig(path, *addNightly(scratch, unused), *command);
}

static Exit run(int argc, char **argv) {
  CLI::App app("A differential fuzzer for MLIR tensor compilers", "misfold");
  app.require_subcommand(0, 1);
  app.footer("Example: misfold fuzz --time 60s");
  app.set_version_flag(
      "--version", formatv("misfold {0} (MLIR {1}, store format {2})",
                           MISFOLD_VERSION, LLVM_VERSION_STRING, storeFormat)
                       .str());
  FuzzOptions fuzzOptions;
  GenOptions genOptions;
  EvalOptions evalOptions;
  CheckOptions checkOptions;
  ReduceOptions reduceOptions;
  FindingsOptions findingsOptions;
  auto *runFindings = listFindings;
  BenchOptions benchOptions;
  CompareOptions compareOptions;
  ReportOptions reportOptions;
  MergeOptions mergeOptions;
  NightlyOptions nightlyOptions;
  DoctorOptions doctorOptions;
  std::pair<CLI::App *, std::function<Exit()>> commands[] = {
      {addFuzz(app, fuzzOptions), [&] { return runFuzz(fuzzOptions); }},
      {addGen(app, genOptions), [&] { return runGen(genOptions); }},
      {addEval(app, evalOptions), [&] { return runEval(evalOptions); }},
      {addCheck(app, checkOptions), [&] { return runCheck(checkOptions); }},
      {addReduce(app, reduceOptions), [&] { return runReduce(reduceOptions); }},
      {addFindings(app, findingsOptions, runFindings),
       [&] {
         if (Error error = resolveWorkdir(findingsOptions.workdir)
                               .moveInto(findingsOptions.workdir))
           return fail(Exit::BadInput, std::move(error));
         return runFindings(findingsOptions);
       }},
      {addBench(app, benchOptions), [&] { return runBench(benchOptions); }},
      {addCompare(app, compareOptions),
       [&] { return runCompare(compareOptions); }},
      {addReport(app, reportOptions), [&] { return runReport(reportOptions); }},
      {addMerge(app, mergeOptions), [&] { return runMerge(mergeOptions); }},
      {addNightly(app, nightlyOptions),
       [&] { return runNightly(nightlyOptions); }},
      {addDoctor(app, doctorOptions), [&] { return runDoctor(doctorOptions); }},
  };
  ConfigOptions config;
  for (const char *name : {"fuzz", "nightly"})
    addConfig(*app.get_subcommand(name), config, /*isRead=*/true);
  for (CLI::App *command :
       {app.get_subcommand("check"), app.get_subcommand("reduce"),
        app.get_subcommand("findings")->get_subcommand("replay"),
        app.get_subcommand("bench")})
    addConfig(*command, config, /*isRead=*/false);

  if (argc > 1 && argv[1][0] != '-' && llvm::none_of(commands, [&](auto &row) {
        return row.first->get_name() == argv[1];
      }))
    return fail(Exit::BadInput,
                Twine("unknown command '") + argv[1] + "'; see misfold --help");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success &help) {
    app.exit(help);
    return Exit::Success;
  } catch (const CLI::ParseError &error) {
    return fail(Exit::BadInput, error.what());
  }
  if (Error error = configure(app, config))
    return fail(Exit::BadInput, std::move(error));
  for (auto &[command, action] : commands)
    if (command->parsed())
      return action();
  return fail(Exit::BadInput, "no command given; see misfold --help");
}

int main(int argc, char **argv) {
  // A limit on the size of files is then an error of the write that meets it.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    Exit status = run(argc, argv);
    llvm::outs().flush();
    if (std::error_code code = llvm::outs().error()) {
      llvm::outs().clear_error();
      status = fail(Exit::HarnessFailed,
                    "cannot write the output: " + code.message());
    }
    return int(status);
  } catch (const std::exception &error) {
    return int(fail(Exit::HarnessFailed, error.what()));
  }
}
