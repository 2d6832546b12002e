//===- Main.cpp - The command line ----------------------------------------===//

#include "tools/Options.h"

#include <CLI/CLI.hpp>

using namespace misfold;

/// A flag that takes a time, such as "10m".
template <typename Seconds>
static CLI::Option *addDuration(CLI::App &app, const std::string &name,
                                Seconds &seconds, const std::string &help) {
  auto store = [&seconds, name](const std::string &text) {
    if (Error error = parseDuration(text).moveInto(seconds))
      throw CLI::ValidationError(name, llvm::toString(std::move(error)));
  };
  return app.add_option_function<std::string>(name, store, help)
      ->type_name("TIME");
}

/// A flag that takes a whole number. CLI11 would take "-1" and "010" otherwise.
template <typename Number>
static CLI::Option *addCount(CLI::App &app, const std::string &name,
                             Number &number, uint64_t least, uint64_t most,
                             const std::string &help) {
  auto store = [=, &number](const std::string &text) {
    uint64_t value = 0;
    if (StringRef(text).getAsInteger(10, value) || value < least ||
        value > most)
      throw CLI::ValidationError(
          name, formatv("expected a whole number from {0}{1}, not '{2}'", least,
                        most == UINT64_MAX ? "" : " to " + std::to_string(most),
                        text));
    number = value;
  };
  return app.add_option_function<std::string>(name, store, help)
      ->type_name("N");
}

static void addList(CLI::App &app, const std::string &name,
                    std::vector<std::string> &list, const std::string &help) {
  app.add_option(name, list, help)
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("LIST");
}

static CLI::Option *addText(CLI::App &app, const std::string &name,
                            std::optional<std::string> &text,
                            const std::string &help) {
  return app.add_option_function<std::string>(
      name, [&text](const std::string &given) { text = given; }, help);
}

static void addPasses(CLI::App &app, std::optional<std::string> &passes,
                      const std::string &replaces) {
  addText(app, "--passes", passes,
          "mlir-opt flags or a textual pipeline, in place of " + replaces)
      ->type_name("PASSES");
}

static void addTargets(CLI::App &app, TargetOptions &targets,
                       const std::string &defaults) {
  auto names = llvm::map_range(allTargets(),
                               [](auto &row) { return row.target.name(); });
  addList(app, "--target", targets.names,
          "From " + llvm::join(names, ", ") + " (default: " + defaults + ")");
  addText(
      app, "--device", targets.device,
      "What runs the gpu target's PTX (default: auto, a GPU if there is one)")
      ->check(CLI::IsMember({"auto", "cuda", "emulated"}));
  addText(app, "--tuning", targets.tuning,
          "Options for passes of a target's lowering, as mlir-opt flags")
      ->type_name("PASSES");
}

static void addProfile(CLI::App &app, Profile &profile) {
  const char *group = "Freedom with floats";
  addCount(
      app, "--math-ulps", profile.mathUlps, uint64_t(Profile().mathUlps),
      1 << 24,
      "Error of a math function in f32 and f64 (at least, and by default, 4)")
      ->group(group);
  app.add_flag("--allow-contraction", profile.contraction,
               "A product may go unrounded into a sum")
      ->group(group);
  app.add_flag("--allow-excess-precision", profile.excessPrecision,
               "A result may be kept in a wider format")
      ->group(group);
  app.add_flag("--allow-flush", profile.flushDenormals,
               "Subnormal values may become zero")
      ->group(group);
}

static void addAllowances(CLI::App &app, Allowances &allowances) {
  addDuration(
      app, "--timeout", allowances.timeLimit,
      "CPU time for one pass; a timeout takes ten times this (default: 1s)");
  addProfile(app, allowances.profile);
}

static void addPlan(CLI::App &app, PlanOptions &plan) {
  auto names =
      llvm::map_range(allFamilies(), [](auto &row) { return row.name; });
  addList(app, "--family", plan.families,
          "From " + llvm::join(names, ", ") + " (default: all)");
  addTargets(app, plan.targets, "all that are available");
  addPasses(app, plan.passes, "the random recipes");
  addCount(app, "--seed", plan.seed, 0, UINT64_MAX,
           "Fixes the cases (default: random)");
}

static void addJSON(CLI::App &app, bool &json) {
  app.add_flag("--json", json, "Print one JSON object on stdout");
}

static CLI::App *addFuzz(CLI::App &parent, FuzzOptions &options) {
  CLI::App &app = *parent.add_subcommand(
      "fuzz",
      "Generate programs, find miscompiles and shrink them into lit tests");
  CLI::Option *time =
      addDuration(app, "--time", options.seconds,
                  "How long to run: 60s, 10m, 2h (default: 10m)");
  addCount(app, "--cases", options.cases, 1, UINT64_MAX,
           "Run this many cases instead")
      ->excludes(time);
  addCount(app, "-j,--jobs", options.jobs, 1, 1024,
           "Executors (default: one a core)");
  addPlan(app, options.plan);
  CLI::Option *known = app.add_option("--known", options.known,
                                      "A folder of your own regression tests")
                           ->allow_extra_args(false)
                           ->type_name("DIR");
  app.add_flag("--no-known", options.noKnown,
               "Report known bugs as if they were new")
      ->excludes(known);
  app.add_option("--workdir", options.workdir,
                 "Where findings go (default: misfold-out)")
      ->type_name("DIR");
  app.add_option("--bundle", options.bundle,
                 "Save the gpu cases here, for misfold-replay")
      ->type_name("DIR")
      ->check([](const std::string &path) {
        return path.empty() ? "expected a folder" : "";
      });
  app.add_flag("--no-feedback")
      ->description("Draw the cases from the seed alone, which is the default");
  addJSON(app, options.json);
  addAllowances(app, options.plan.allowances);
  return app.footer(
      "Example: misfold fuzz --time 5m --passes=\"--canonicalize --cse\"");
}

static CLI::App *addGen(CLI::App &parent, GenOptions &options) {
  CLI::App &app =
      *parent.add_subcommand("gen", "Print one case as a runnable .mlir file");
  addPlan(app, options.plan);
  addCount(app, "--index", options.index, 0, UINT64_MAX,
           "Which case of the run with that seed (default: 0)");
  return app.footer(
      "Example: misfold gen --family attention --target cpu --seed 7");
}

static CLI::App *addEval(CLI::App &parent, EvalOptions &options) {
  CLI::App &app = *parent.add_subcommand(
      "eval", "Print the evaluator's results for a file");
  app.add_option("file", options.file, "An .mlir file, or - for stdin")
      ->required();
  addJSON(app, options.json);
  addProfile(app, options.profile);
  return app.footer("Example: misfold gen --seed 7 | misfold eval -");
}

static CLI::App *addCheck(CLI::App &parent, CheckOptions &options) {
  CLI::App &app =
      *parent.add_subcommand("check", "Judge files that have a @main");
  app.add_option("files", options.files, ".mlir files, or - for stdin")
      ->required();
  addTargets(app, options.targets, "rewrite,cpu");
  addPasses(app, options.passes, "a file's '// passes:' line");
  addJSON(app, options.json);
  addAllowances(app, options.allowances);
  return app.footer(
      "Example: misfold check kernel.mlir --passes=--canonicalize");
}

static CLI::App *addDoctor(CLI::App &parent, DoctorOptions &options) {
  CLI::App *app = parent.add_subcommand(
      "doctor", "Say which tools are missing, and what that turns off");
  addJSON(*app, options.json);
  return app;
}

static Exit run(int argc, char **argv) {
  CLI::App app("A differential fuzzer for MLIR tensor compilers", "misfold");
  app.require_subcommand(0, 1);
  FuzzOptions fuzzOptions;
  GenOptions genOptions;
  EvalOptions evalOptions;
  CheckOptions checkOptions;
  DoctorOptions doctorOptions;
  std::pair<CLI::App *, std::function<Exit()>> commands[] = {
      {addFuzz(app, fuzzOptions), [&] { return runFuzz(fuzzOptions); }},
      {addGen(app, genOptions), [&] { return runGen(genOptions); }},
      {addEval(app, evalOptions), [&] { return runEval(evalOptions); }},
      {addCheck(app, checkOptions), [&] { return runCheck(checkOptions); }},
      {addDoctor(app, doctorOptions), [&] { return runDoctor(doctorOptions); }},
  };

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
  for (auto &[command, action] : commands)
    if (command->parsed())
      return action();
  return fail(Exit::BadInput, "no command given; see misfold --help");
}

int main(int argc, char **argv) {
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
