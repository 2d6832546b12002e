//===- Compare.cpp - A whole run of misfold compare -----------------------===//

#include "campaign/bench/Compare.h"

#include "campaign/bench/History.h"
#include "oracles/perf/Standings.h"
#include "support/io/Files.h"
#include "support/io/Terminal.h"

namespace misfold {

bool isWorse(const Difference &row) {
  return row.change == Change::Slower || row.change == Change::MoreInstructions;
}

static Expected<CompareResult> conclude(Differences differences,
                                        std::shared_ptr<const void> timings) {
  CompareResult result{.differences = std::move(differences),
                       .timings = std::move(timings)};
  bool fails = false, hasCompared = false;
  for (const Difference &row : result.differences.rows) {
    fails |= row.change == Change::Slower ||
             (row.after && isFinding(row.after->verdict));
    hasCompared |= row.change != Change::Inconclusive &&
                   row.change != Change::NotComparable;
    std::string &diff = result.diffs.emplace_back();
    if (isWorse(row) && !row.before->ir.empty() && !row.after->ir.empty())
      if (Error error =
              unifiedDiff(row.before->ir, row.after->ir, /*context=*/3)
                  .moveInto(diff))
        return harnessError(std::move(error));
  }
  result.status = fails ? Exit::Finding
                  : hasCompared
                      ? Exit::Success
                      : CommandStatus::idle("nothing could be compared");
  return result;
}

static ChangeOptions changeOptions(const CompareOptions &options) {
  return {options.leastPercent / 100, !options.timesSameCode};
}

/// Applies a side such as `recipe=tiled` to the options that both sides share.
/// Returns nullopt if `side` is no setting, and so names a run.
static std::optional<SuiteOptions> optionsOf(StringRef side,
                                             SuiteOptions shared) {
  JudgeOptions &judge = shared.judge;
  if (side == "linked")
    judge.toolchain.root = judge.toolchain.optTool = "";
  else if (side.consume_front("toolchain="))
    judge.toolchain.root = side;
  else if (side.consume_front("opt-tool="))
    judge.toolchain.optTool = side;
  else if (side.consume_front("recipe="))
    shared.recipes = {side.str()};
  else if (side.consume_front("passes="))
    judge.passes = side;
  else if (side.consume_front("tuning="))
    judge.targets.tuning = side;
  else
    return std::nullopt;
  return shared;
}

static Expected<CompareResult> compareLive(const CompareOptions &options,
                                           SuiteOptions first,
                                           SuiteOptions second) {
  // A side with neither recipes nor passes uses the other side's recipes.
  for (auto [open, other] :
       {std::pair(&first, &second), std::pair(&second, &first)})
    if (open->recipes.empty() && !open->judge.passes)
      open->recipes = other->recipes.empty() && other->judge.passes
                          ? std::vector{namedRecipes().front().name.str()}
                          : other->recipes;
  Expected<BenchCompiler> a = BenchCompiler::create(first);
  if (!a)
    return a.takeError();
  Expected<BenchCompiler> b = BenchCompiler::create(second);
  if (!b)
    return b.takeError();
  if (a->variants.size() != b->variants.size())
    return makeError("one recipe cannot be compared with several");
  Expected<std::vector<BenchKernel>> kernels =
      kernelsOf(options.suite, *a->compilers);
  if (!kernels)
    return kernels.takeError();

  std::vector<Variant> variants;
  for (auto [x, y] : llvm::zip_equal(a->variants, b->variants))
    variants.insert(variants.end(), {x, y});
  llvm::errs() << printable(
      formatv("timing {0} by turns\n  A: {3}, with {1}\n  B: {4}, with {2}\n",
              counted(std::ssize(*kernels), "kernel"),
              a->compilers->forRecipes().describe().title,
              b->compilers->forRecipes().describe().title, options.first,
              options.second)
          .str());
  auto isWorthTiming = [&](ArrayRef<Measurement> results, size_t variant) {
    const Timing &own = results[variant].timing,
                 &other = results[variant ^ 1].timing;
    return other.verdict == Verdict::Pass &&
           (options.timesSameCode || own.codeHash != other.codeHash);
  };
  auto results = measure(*kernels, variants, a->setup, options.suite.samples,
                         isWorthTiming);
  if (!results)
    return harnessError(results.takeError());
  auto pairs = std::make_shared<std::vector<std::pair<Timing, Timing>>>();
  for (size_t i = 0; i < results->size(); i += 2)
    pairs->emplace_back((*results)[i].timing, (*results)[i + 1].timing);
  return conclude(compareInterleaved(*pairs, changeOptions(options)), pairs);
}

static Expected<CompareResult> compareStored(const CompareOptions &options) {
  const SuiteOptions &suite = options.suite;
  const JudgeOptions &judge = suite.judge;
  if (!suite.files.empty() || !suite.kernels.empty() ||
      !suite.recipes.empty() || judge.passes || judge.targets.tuning ||
      !judge.targets.names.empty() || judge.toolchain.usesTool())
    return makeError("stored runs are compared whole, so flags that select "
                     "kernels, recipes or compilers do not apply");
  Expected<BenchRun> a = readRun(options.first, suite.workdir);
  if (!a)
    return a.takeError();
  Expected<BenchRun> b = readRun(options.second, suite.workdir);
  if (!b)
    return b.takeError();
  if (a->machine != b->machine) {
    std::string machines =
        formatv("A ran on '{0}', and B on '{1}'", a->machine, b->machine);
    if (!options.mixesMachines)
      return makeError(machines + "; see --across-machines");
    printNote(machines);
  }
  auto runs = std::make_shared<std::pair<BenchRun, BenchRun>>(std::move(*a),
                                                              std::move(*b));
  Differences all =
      compareRuns(runs->first, runs->second, changeOptions(options));
  if (!all.drift)
    printNote("the runs have no code in common, so a change in the machine's "
              "own speed would look like one in a kernel's");
  return conclude(std::move(all), runs);
}

Expected<CompareResult> compareWithLastGood(StringRef uuid, StringRef workdir,
                                            double leastPercent) {
  auto store = Store::read(storePath(workdir));
  if (!store)
    return store.takeError();
  auto runs = std::make_shared<std::vector<BenchRun>>();
  if (Error error = (*store)->benchRuns().moveInto(*runs))
    return error;
  Differences all;
  for (auto &[key, standing] : findStandings(*runs, {leastPercent / 100})) {
    if ((*runs)[standing.latestRun].uuid != uuid || !standing.difference)
      continue;
    Difference &row = all.rows.emplace_back(*standing.difference);
    if (!standing.slowSince || !row.shift)
      continue;
    row.change = Change::Slower;
    row.reason = formatv("the last good run is {0}, and the first slow run {1}",
                         (*runs)[standing.goodRun].title(),
                         (*runs)[*standing.slowSince].title());
    for (size_t run : {standing.goodRun, standing.latestRun}) {
      Timing &timing =
          *std::ranges::find((*runs)[run].timings, key.first, &Timing::name);
      if (Error error = (*store)->loweredIR(timing.irHash).moveInto(timing.ir))
        return error;
    }
  }
  std::ranges::sort(all.rows, {}, [](const Difference &row) {
    return std::pair(row.change, row.either().name());
  });
  return conclude(std::move(all), runs);
}

Expected<CompareResult> runCompare(const CompareOptions &options) {
  std::optional<SuiteOptions> first = optionsOf(options.first, options.suite),
                              second = optionsOf(options.second, options.suite);
  if (first && second)
    return compareLive(options, *first, *second);
  if (first || second)
    return makeError(
        formatv("'{0}' is to be timed now, but '{1}' would be a stored run; "
                "see misfold compare --help",
                first ? options.first : options.second,
                first ? options.second : options.first));
  return compareStored(options);
}

} // namespace misfold
