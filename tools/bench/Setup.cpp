//===- Setup.cpp - What bench and compare share ---------------------------===//

#include "tools/bench/Setup.h"

#include "campaign/bench/History.h"
#include "generators/recipes/Recipes.h"
#include "oracles/perf/Formats.h"
#include "support/io/Files.h"
#include "support/io/Installation.h"
#include "support/process/Subprocess.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace misfold {

namespace fs = llvm::sys::fs;

static Expected<std::vector<const NamedRecipe *>>
selectRecipes(const SuiteOptions &options, const Target &target) {
  const NamedRecipe *plainest = &namedRecipes().front();
  auto rows = selectRows<NamedRecipe>(namedRecipes(), options.recipes, "recipe",
                                      [](auto &row) { return row.name; });
  if (!rows)
    return rows;
  bool isGpu = &target != &cpuTarget();
  if (options.recipes.empty() && (isGpu || options.judge.passes))
    return std::vector{plainest};
  if (isGpu && rows->back() != plainest)
    return makeError(
        "--target gpu does its own tiling, and takes only the recipe " +
        plainest->name + "; see --tuning");
  return rows;
}

/// Those that say how to compile, but for the recipe.
static std::string flagsOf(const JudgeOptions &options,
                           const Compiler &compiler, const Target &target) {
  Command flags;
  if (options.passes)
    flags.push_back("--passes=" + *options.passes);
  if (options.targets.tuning)
    flags.push_back("--tuning=" + *options.targets.tuning);
  if (&target != &cpuTarget())
    flags.insert(flags.end(),
                 {"--target=gpu", "--device=" + target.device().str()});
  return StringRef(shellCommand(flags) + " " + compiler.toolchain().flags())
      .trim()
      .str();
}

Expected<BenchCompiler> BenchCompiler::create(const SuiteOptions &options) {
  const JudgeOptions &judge = options.judge;
  BenchCompiler made;
  if (Error error = makeCompiler(judge).moveInto(made.compiler))
    return error;
  Compiler &compiler = *made.compiler;
  Expected<std::optional<Recipe>> passes = parsePasses(compiler, judge.passes);
  if (!passes)
    return passes.takeError();
  Expected<Targets> targets =
      selectTargets(compiler, judge.targets, [](const TargetEntry &entry) {
        return &entry.target == &cpuTarget();
      });
  if (!targets)
    return targets.takeError();
  const Target &target = targets->entries.front()->target;
  if (targets->entries.size() > 1 || !target.runsCode() || target.project())
    return makeError("--target: kernels are timed on cpu, or else on gpu");
  made.setup = {&target, judge.allowances};

  auto recipes = selectRecipes(options, target);
  if (!recipes)
    return recipes.takeError();
  std::string flags = flagsOf(judge, compiler, target);
  for (const NamedRecipe *recipe : *recipes)
    made.variants.push_back(
        {&compiler, (*passes ? "passes+" : "") + recipe->name.str(),
         withRounding(passes->value_or(Recipe())), recipe,
         targets->tuning.value_or(Recipe()),
         StringRef("--recipe=" + recipe->name.str() + " " + flags)
             .rtrim()
             .str()});
  return made;
}

Expected<std::vector<BenchKernel>> kernelsOf(const SuiteOptions &options,
                                             Compiler &compiler) {
  if (!options.files.empty())
    return findKernels(compiler, options.files, options.kernels);
  auto kernels =
      findKernels(compiler, {shippedPath("corpus/kernels")}, options.kernels);
  if (kernels)
    for (BenchKernel &kernel : *kernels)
      kernel.isShipped = true;
  return kernels;
}

Expected<std::unique_ptr<Store>> readStore(StringRef workdir) {
  std::string path = storePath(workdir);
  if (!fs::exists(path))
    return makeError("there is no " + path +
                     "; run misfold bench, or see --workdir");
  return Store::read(path);
}

bool isRunFile(StringRef name) {
  return name.ends_with_insensitive(".json") || fs::is_regular_file(name);
}

Expected<BenchRun> readRun(StringRef name, StringRef workdir) {
  if (isRunFile(name)) {
    Expected<std::string> text = readFile(name);
    if (!text)
      return text.takeError();
    Expected<BenchRun> run = readGoogleBenchmark(*text);
    if (!run)
      return makeError(name + ": " + llvm::toString(run.takeError()));
    if (run->label.empty())
      run->label = llvm::sys::path::stem(name);
    return run;
  }

  auto store = readStore(workdir);
  if (!store)
    return store.takeError();
  Expected<std::vector<BenchRun>> runs = (*store)->benchRuns();
  if (!runs)
    return runs.takeError();
  Expected<const BenchRun *> found = findRun(*runs, name);
  if (!found)
    return found.takeError();
  BenchRun run = **found;
  for (Timing &timing : run.timings)
    if (Error error = (*store)->loweredIR(timing.irHash).moveInto(timing.ir))
      return error;
  return run;
}

} // namespace misfold
