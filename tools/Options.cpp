//===- Options.cpp - What the subcommands share ---------------------------===//

#include "tools/Options.h"

#include "campaign/fuzz/FitToCompiler.h"
#include "campaign/fuzz/Seeds.h"
#include "campaign/triage/Regressions.h"
#include "compiler/tool/Tools.h"
#include "generators/recipes/Recipes.h"
#include "support/io/Installation.h"
#include "support/io/Terminal.h"
#include "support/process/Subprocess.h"

#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Threading.h"

#include <random>

namespace misfold {

LastFailure &lastFailure() {
  static LastFailure last;
  return last;
}

Exit fail(Exit status, const Twine &message) {
  std::string line = message.str();
  std::ranges::replace(line, '\n', ' ');
  llvm::outs().flush();
  llvm::errs() << "misfold: " << paint(llvm::errs(), Colour::Red, "error:")
               << " " << printable(line) << "\n";
  lastFailure() = {line};
  return status;
}

Exit failIdle(const Twine &message) {
  Exit status = fail(Exit::HarnessFailed, message);
  lastFailure().isIdle = true;
  return status;
}

Expected<double> parseDuration(StringRef text) {
  StringRef number = text;
  double unit = number.consume_back("h")   ? 3600
                : number.consume_back("m") ? 60
                                           : 1;
  if (unit == 1)
    number.consume_back("s");
  double count = 0;
  if (number.getAsDouble(count) || !(count > 0 && count * unit < 1e9))
    return makeError("expected a time such as 60s, 10m or 2h, not '" + text +
                     "'");
  return count * unit;
}

Expected<std::time_t> parseMoment(StringRef text) {
  if (auto seconds = llvm::expectedToOptional(parseDuration(text)))
    return std::time(nullptr) - std::time_t(*seconds);
  std::string date = text.trim().str();
  std::ranges::replace(date, 'T', ' ');
  for (const char *format : {"%F", "%F %R", "%F %T", "%F %R %z", "%F %T %z"}) {
    std::tm fields{};
    const char *rest = strptime(date.c_str(), format, &fields);
    if (!rest || *rest != '\0' || date.find('-') != 4)
      continue;
    std::tm given = fields;
    std::time_t moment = timegm(&fields);
    // timegm() takes February 30 for a day in March.
    if (fields.tm_mday == given.tm_mday)
      return moment - given.tm_gmtoff;
  }
  return makeError(
      "expected a time such as 24h, or a date such as 2026-03-01, not '" +
      text + "'");
}

unsigned jobsFor(std::optional<unsigned> jobs) {
  return jobs.value_or(llvm::hardware_concurrency().compute_thread_count());
}

std::optional<Toolchain> fallbackFor(const Compiler &compiler,
                                     StringRef passes) {
  Toolchain toolchain = compiler.toolchain();
  auto isForTests = [](const Step &step) {
    return step.name.starts_with("test-") && !mlir::PassInfo::lookup(step.name);
  };
  if (toolchain.isExternal() ||
      llvm::none_of(
          llvm::expectedToOptional(parseRecipe(passes)).value_or(Recipe()),
          isForTests))
    return std::nullopt;
  toolchain.optTool = toolchain.opt();
  return toolchain;
}

Expected<std::unique_ptr<Compiler>> makeCompiler(const JudgeOptions &options) {
  auto compiler = Compiler::create(options.toolchain);
  if (compiler && options.passes)
    if (auto fallback = fallbackFor(**compiler, *options.passes))
      return Compiler::create(*fallback);
  return compiler;
}

Expected<std::vector<CaseFile>> knownFiles(const KnownOptions &options) {
  std::vector<CaseFile> all;
  for (const std::string &directory : options.directories) {
    Expected<std::vector<CaseFile>> files = readRegressions(directory);
    if (!files)
      return files.takeError();
    llvm::append_range(all, *files);
  }
  if (options.isOff)
    return all;

  // Without them, each known bug would be reported as new.
  std::string folder = shippedPath("regressions");
  if (!llvm::sys::fs::is_directory(folder))
    return makeError("the shipped regression tests are gone from " + folder +
                     "; install misfold, or see --no-known");
  Expected<std::vector<CaseFile>> shipped = readRegressions(folder);
  if (!shipped)
    return shipped.takeError();
  // They excuse no failure of the user's own build of a project.
  llvm::copy_if(*shipped, std::back_inserter(all), [](const CaseFile &file) {
    std::optional<Project> project = projectOfTarget(file.header.target);
    return !project || isStock(*project);
  });
  return all;
}

Expected<std::optional<Recipe>>
parsePasses(Compiler &compiler, const std::optional<std::string> &text) {
  if (!text)
    return std::nullopt;
  Expected<Recipe> recipe = compiler.readRecipe(*text);
  if (recipe)
    return *recipe;
  std::string cause = llvm::toString(recipe.takeError());
  return makeError("--passes: " + cause +
                   (cause.starts_with("unknown pass")
                        ? "; for another tool's passes, see --opt-tool"
                        : ""));
}

static Error addSeeds(Compiler &compiler, const PlanOptions &options,
                      Plan &plan) {
  bool areOwn = !options.corpora.empty();
  Command flags = {plan.flags};
  if (options.hasNoCorpus)
    flags.emplace_back("--no-corpus");
  for (const std::string &folder : options.corpora)
    flags.push_back(shellCommand("--corpus=" + folder));
  plan.flags = StringRef(llvm::join(flags, " ")).trim();

  // The programs that are mutated belong to no narrower family.
  if (llvm::none_of(plan.families,
                    [](auto *row) { return row->centre.empty(); }))
    return areOwn ? makeError("--corpus needs the family canonicalize")
                  : Error::success();
  std::string shipped = shippedPath("corpus/programs");
  if (!areOwn && (options.hasNoCorpus || !llvm::sys::fs::is_directory(shipped)))
    return Error::success();

  Expected<std::vector<Seed>> seeds =
      areOwn ? loadSeeds(compiler, options.corpora, jobsFor({}), llvm::errs())
             : loadSeeds(compiler, shipped, jobsFor({}), llvm::nulls());
  if (!seeds)
    return seeds.takeError();
  if (areOwn && seeds->empty())
    return makeError("--corpus: there is no function that can be mutated");
  plan.seeds = SeedPool(std::move(*seeds));
  plan.seedPercent = areOwn ? 40 : 8;
  return Error::success();
}

Expected<Plan> makePlan(Compiler &compiler, const PlanOptions &options) {
  Plan plan{.seed = options.seed ? *options.seed : std::random_device()(),
            .allowances = options.judge.allowances,
            .flags = compiler.toolchain().flags()};
  if (Error error =
          selectRows<Family>(allFamilies(), options.families, "family",
                             [](auto &row) { return row.name; })
              .moveInto(plan.families))
    return error;
  // Another compiler is tried on what `check` would try it on.
  auto isAvailable = [](const TargetEntry &entry) {
    return entry.lack.empty() && !entry.target.project();
  };
  auto isQuick = [](const TargetEntry &entry) { return entry.checksByDefault; };
  Expected<Targets> targets = selectTargets(
      compiler, options.judge.targets,
      compiler.toolchain().isExternal() ? +isQuick : +isAvailable);
  if (!targets)
    return targets.takeError();
  plan.targets = targets->entries;
  plan.tuning = targets->tuning;
  if (!compiler.toolchain().ireeFlags.empty() &&
      !plan.hasTargetOf(Project::Iree))
    return makeError("--iree-flags is for --target iree-cpu or iree-vmvx");
  if (Error error =
          parsePasses(compiler, options.judge.passes).moveInto(plan.passes))
    return error;
  if (plan.passes)
    plan.passes = withPreconditions(withRounding(*plan.passes));
  if (Error error = addSeeds(compiler, options, plan))
    return error;
  if (Error error = fitToCompiler(compiler, plan, llvm::errs()))
    return error;
  return plan;
}

std::string noFunction(StringRef path, const Selection &selection) {
  const std::string &name = selection.function;
  return path.str() + ":1: there is no function " +
         (name.empty() ? "with a body" : "@" + name);
}

Refusal explainDeath(const CaseFile &chunk, const Death &death) {
  bool isParsers = death.phase == Phase::Read;
  return {isParsers ? Exit::BadInput : Exit::HarnessFailed,
          formatv("{0}:{1}: {2} {3}", chunk.path, chunk.firstLine,
                  isParsers ? "MLIR's parser or verifier" : "misfold",
                  death.description)};
}

Exit printJSON(Expected<json::Value> value) {
  if (!value)
    return fail(Exit::HarnessFailed, value.takeError());
  llvm::outs() << formatv("{0:2}\n", *value);
  return Exit::Success;
}

} // namespace misfold
