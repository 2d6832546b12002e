//===- Compare.cpp - misfold compare --------------------------------------===//

#include "oracles/perf/Changes.h"
#include "support/io/Files.h"
#include "tools/bench/Setup.h"
#include "tools/bench/Table.h"

#include "llvm/Support/Format.h"

namespace misfold {

/// Of one kernel's diff on a terminal. `--json` has all of it.
static constexpr size_t mostDiffLines = 40;

//===-- Showing -----------------------------------------------------------===//

static std::string amountOf(const Timing &timing) {
  if (!timing.seconds.empty())
    return formatSeconds(median(timing.seconds));
  return formatv("{0:N}", timing.instructions);
}

static std::vector<std::string> cellsOf(const Difference &row) {
  std::vector<std::string> cells = {nameOf(row.change).str(),
                                    row.either().name()};
  if (!row.shift) {
    cells.push_back(row.reason);
    return cells;
  }
  const Shift &shift = *row.shift;
  bool isTested = !row.after->seconds.empty() && row.change != Change::SameCode;
  cells.insert(
      cells.end(),
      {amountOf(*row.before), amountOf(*row.after),
       formatv("{0:F2}", shift.ratio),
       row.after->seconds.empty()
           ? ""
           : formatv("{0:F2} to {1:F2}", shift.interval.low,
                     shift.interval.high)
                 .str(),
       isTested ? formatv("{0}", llvm::format("%.2g", shift.p)).str() : "",
       row.reason});
  return cells;
}

static Expected<std::string> diffOf(const Difference &row) {
  if (row.before->ir.empty() || row.after->ir.empty())
    return "";
  return unifiedDiff(row.before->ir, row.after->ir, /*context=*/3);
}

static bool isWorse(const Difference &row) {
  return row.change == Change::Slower || row.change == Change::MoreInstructions;
}

static void printDiff(raw_ostream &os, const Difference &row, StringRef diff) {
  os << "\n" << paint(os, Colour::Bold, printable(row.after->name())) << "\n";
  if (!row.after->command.empty())
    os << "  " << printable(row.after->command) << "\n";
  if (diff.empty() && !row.before->ir.empty() && !row.after->ir.empty())
    os << "  The IR is the same while it has loops; see the later steps, or "
          "LLVM.\n";
  SmallVector<StringRef> lines;
  diff.split(lines, '\n', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  for (StringRef line : ArrayRef(lines).take_front(mostDiffLines))
    os << paint(os,
                line.starts_with("+")   ? Colour::Green
                : line.starts_with("-") ? Colour::Red
                                        : Colour::Faint,
                printable(line))
       << "\n";
  if (lines.size() > mostDiffLines)
    os << "and " << counted(int64_t(lines.size() - mostDiffLines), "more line")
       << "; --json has them all\n";
}

static void printTable(raw_ostream &os, const Differences &all, bool showsAll) {
  Table table({"change", "kernel", "A", "B", "B/A", "95% interval", "p", ""},
              "llrrrrrl");
  bool isEmpty = true;
  for (const Difference &row : all.rows) {
    if (!showsAll && row.change >= Change::Insignificant)
      continue;
    isEmpty = false;
    table.add(cellsOf(row), isWorse(row)                        ? Colour::Red
                            : row.change < Change::Inconclusive ? Colour::Green
                            : row.change < Change::Insignificant
                                ? Colour::Yellow
                                : Colour::Faint);
  }
  if (!isEmpty)
    table.print(os);
}

static void printSummary(raw_ostream &os, const Differences &all) {
  std::map<Change, int> counts;
  for (const Difference &row : all.rows)
    ++counts[row.change];
  auto parts = llvm::map_to_vector(counts, [](auto entry) {
    return formatv("{0} {1}", entry.second, nameOf(entry.first)).str();
  });
  os << "\n" << llvm::join(parts, ", ") << "\n";
  if (all.drift)
    os << formatv(
        "The same code's time has moved by up to {0:P0} between the runs, so a "
        "change must be well above that.\n",
        *all.drift);
}

/// A finding of B's fails the comparison too.
static Exit report(const CompareOptions &options, const Differences &all) {
  raw_ostream &os = options.suite.json ? llvm::errs() : llvm::outs();
  printTable(os, all, options.showsAll);
  json::Array rows;
  bool fails = false, hasCompared = false;
  for (const Difference &row : all.rows) {
    rows.push_back(row);
    fails |= row.change == Change::Slower ||
             (row.after && isFinding(row.after->verdict));
    hasCompared |= row.change != Change::Inconclusive &&
                   row.change != Change::NotComparable;
    if (!isWorse(row))
      continue;
    Expected<std::string> diff = diffOf(row);
    if (!diff)
      return fail(Exit::HarnessFailed, diff.takeError());
    printDiff(os, row, *diff);
    (*rows.back().getAsObject())["diff"] = jsonText(*diff);
  }
  printSummary(os, all);
  if (options.suite.json)
    printJSON(
        json::Object{{"differences", std::move(rows)}, {"drift", all.drift}});
  if (fails)
    return Exit::Finding;
  return hasCompared ? Exit::Success : failIdle("nothing could be compared");
}

//===-- Measuring ---------------------------------------------------------===//

static ChangeOptions changeOptions(const CompareOptions &options) {
  return {options.leastPercent / 100, !options.timesSameCode};
}

/// `shared`, as `side` changes it; nothing if that names a run.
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

static Exit compareLive(const CompareOptions &options, SuiteOptions first,
                        SuiteOptions second) {
  // A side that says nothing of steps takes the recipes of the other.
  for (auto [open, other] :
       {std::pair(&first, &second), std::pair(&second, &first)})
    if (open->recipes.empty() && !open->judge.passes)
      open->recipes = other->recipes.empty() && other->judge.passes
                          ? std::vector{namedRecipes().front().name.str()}
                          : other->recipes;
  Expected<BenchCompiler> a = BenchCompiler::create(first);
  if (!a)
    return fail(Exit::BadInput, a.takeError());
  Expected<BenchCompiler> b = BenchCompiler::create(second);
  if (!b)
    return fail(Exit::BadInput, b.takeError());
  if (a->variants.size() != b->variants.size())
    return fail(Exit::BadInput, "one recipe cannot be compared with several");
  Expected<std::vector<BenchKernel>> kernels =
      kernelsOf(options.suite, *a->compiler);
  if (!kernels)
    return fail(Exit::BadInput, kernels.takeError());

  std::vector<Variant> variants;
  for (auto [x, y] : llvm::zip_equal(a->variants, b->variants))
    variants.insert(variants.end(), {x, y});
  llvm::errs() << printable(
      formatv("timing {0} by turns\n  A: {3}, with {1}\n  B: {4}, with {2}\n",
              counted(std::ssize(*kernels), "kernel"), a->compiler->title(),
              b->compiler->title(), options.first, options.second)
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
    return fail(Exit::HarnessFailed, results.takeError());
  std::vector<std::pair<Timing, Timing>> pairs;
  for (size_t i = 0; i < results->size(); i += 2)
    pairs.emplace_back((*results)[i].timing, (*results)[i + 1].timing);
  return report(options, compareInterleaved(pairs, changeOptions(options)));
}

static Exit compareStored(const CompareOptions &options) {
  const SuiteOptions &suite = options.suite;
  const JudgeOptions &judge = suite.judge;
  if (!suite.files.empty() || !suite.kernels.empty() ||
      !suite.recipes.empty() || judge.passes || judge.targets.tuning ||
      !judge.targets.names.empty() || judge.toolchain.isExternal())
    return fail(Exit::BadInput,
                "stored runs are compared whole; kernels, recipes and "
                "compilers are chosen only for timing now");
  Expected<BenchRun> a = readRun(options.first, suite.workdir);
  if (!a)
    return fail(Exit::BadInput, a.takeError());
  Expected<BenchRun> b = readRun(options.second, suite.workdir);
  if (!b)
    return fail(Exit::BadInput, b.takeError());
  if (a->machine != b->machine) {
    std::string machines =
        formatv("A ran on '{0}', and B on '{1}'", a->machine, b->machine);
    if (!options.mixesMachines)
      return fail(Exit::BadInput, machines + "; see --across-machines");
    llvm::errs() << "misfold: note: " << printable(machines) << "\n";
  }
  Differences all = compareRuns(*a, *b, changeOptions(options));
  if (!all.drift)
    llvm::errs()
        << "misfold: note: the runs have no code in common, so a change in "
           "the machine's own speed would look like one in a kernel's\n";
  return report(options, all);
}

Exit runCompare(const CompareOptions &options) {
  std::optional<SuiteOptions> first = optionsOf(options.first, options.suite),
                              second = optionsOf(options.second, options.suite);
  if (first && second)
    return compareLive(options, *first, *second);
  if (first || second)
    return fail(
        Exit::BadInput,
        formatv("'{0}' is to be timed now, but '{1}' would be a stored run; "
                "see misfold compare --help",
                first ? options.first : options.second,
                first ? options.second : options.first));
  return compareStored(options);
}

} // namespace misfold
