//===- Recipes.cpp - Choose a random step that applies to the IR ----------===//

#include "generators/recipes/Recipes.h"

#include "compiler/linked/RoundTrip.h"
#include "generators/recipes/GpuSchedules.h"
#include "generators/recipes/LossyPasses.h"
#include "generators/recipes/StepRule.h"
#include "ir/case/Case.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace misfold {

namespace {
/// A StepRule or a PatternSet, in one common form.
struct Row {
  Step step;
  bool isScript;
  unsigned weight;
  SmallVector<StringRef> needs;
  StepText (*draw)(StepContext &) = nullptr;
  bool isSpecificToIR = false;
  uint64_t id = llvm::xxh3_64bits(step.name);
};
} // namespace

static SmallVector<StringRef> wordsOf(StringRef text) {
  SmallVector<StringRef> words;
  llvm::SplitString(text, words);
  return words;
}

static Row rowOf(const StepRule &rule) {
  Row row{{.name = rule.name.str(),
           .precondition = rule.precondition,
           .rounding = rule.rounding},
          rule.name.contains('_'),
          rule.weight,
          wordsOf(rule.needs),
          rule.draw,
          rule.isSpecificToIR};
  if (!rule.anchor.empty())
    row.step.anchors = {rule.anchor.str()};
  return row;
}

static Row rowOf(const PatternSet &set) {
  std::string name = set.text.split(' ').first.str();
  std::ranges::replace(name, '.', '_');
  return {{.name = name,
           .script = patternScript(set.text.str()),
           .precondition = set.precondition,
           .rounding = set.rounding},
          /*isScript=*/true,
          set.weight,
          wordsOf(set.needs)};
}

static constexpr StepRule roundTrips[] = {{verifyRoundTripStep, 3},
                                          {reparseStep, 5}};

static ArrayRef<Row> allRows() {
  static const std::vector<Row> all = [] {
    std::vector<Row> rows;
    for (const StepTable &table :
         {tensorSteps(), scheduleSteps(), arithmeticSteps(), loopSteps(),
          memrefSteps(), functionSteps(), vectorSteps(), tosaSteps(),
          sparseSteps(), StepTable{gpuRules()}, StepTable{roundTrips}}) {
      for (const StepRule &rule : table.rules)
        rows.push_back(rowOf(rule));
      for (const PatternSet &set : table.patternSets)
        rows.push_back(rowOf(set));
    }
    return rows;
  }();
  return all;
}

static double timeOf(const Row &row, uint64_t seed) {
  double uniform = std::ldexp(double(Random(seed, row.id).next() | 1), -64);
  return seed ? -std::log(uniform) / row.weight : 0;
}

/// The rows whose `needs` are met by `module`, in a weighted random order. Each
/// row draws an exponentially distributed time from `seed` and its own name,
/// and the rows are sorted by time. So a row comes first in proportion to its
/// weight, and the order of two rows does not depend on which others apply. A
/// seed of 0 gives table order.
static SmallVector<const Row *> rank(ModuleOp module, uint64_t seed) {
  llvm::SmallDenseSet<mlir::OperationName, 32> kinds;
  module.walk([&](Operation *op) { kinds.insert(op->getName()); });
  auto present = llvm::map_to_vector(
      kinds, [](mlir::OperationName kind) { return kind.getStringRef(); });
  auto isMet = [&](StringRef need) {
    return llvm::any_of(present,
                        [&](StringRef op) { return op.starts_with(need); });
  };

  SmallVector<std::pair<double, const Row *>> timedRows;
  bool isSparse = isMet(sparseConversion);
  for (const Row &row : allRows()) {
    if ((!row.needs.empty() && llvm::none_of(row.needs, isMet)) ||
        (isSparse && !llvm::is_contained(row.needs, sparseConversion)))
      continue;
    timedRows.emplace_back(timeOf(row, seed), &row);
  }
  llvm::sort(timedRows);
  return llvm::to_vector(llvm::make_second_range(timedRows));
}

/// On IR with more ops than this, as after unrolling, a step shows little that
/// it does not show on less, and judging each of its rewrites for blame takes
/// seconds.
static constexpr int mostOpsToTransform = 500;

/// The step of `row` for `payload`, if its conditions hold there.
static std::optional<Step> instantiate(const Row &row, const Payload &payload,
                                       const Choices &choices) {
  Step step = row.step;
  if (step.precondition && step.precondition(payload.module))
    return std::nullopt;
  if (!row.draw)
    return step;
  StepContext context{payload, choices};
  StepText text = row.draw(context);
  if (!text)
    return std::nullopt;
  (row.isScript ? step.script : step.options) = *text;
  return step;
}

/// The first rule, in ranked order, that applies to `payload`; `canonicalize`
/// if none does; and the cheap `cse` if the IR is too large.
static Step choose(const Payload &payload, Choices choices,
                   const Omissions &omitted) {
  if (countOps(payload.module) > mostOpsToTransform && !omitted.contains("cse"))
    return {"cse"};
  for (const Row *row : rank(payload.module, choices.seed()))
    if (!omitted.contains(row->step.name))
      if (std::optional<Step> step = instantiate(*row, payload, choices))
        return *step;
  return allRows().front().step;
}

/// One of the user's `passes`, or null to leave the step to the tables. As in
/// rank(), the pass with the shortest random time wins. Its weight grows with
/// the number of the module's kinds of op that its tests have.
static const UsersPass *chooseUsersPass(ModuleOp module, uint64_t seed,
                                        ArrayRef<UsersPass> passes,
                                        int percent) {
  if (passes.empty() || !Random(seed).chance(percent))
    return nullptr;
  llvm::SmallDenseSet<StringRef, 32> present;
  module.walk([&](Operation *op) {
    if (!isUncounted(op))
      present.insert(op->getName().getStringRef());
  });
  auto timeOf = [&](const UsersPass &pass) {
    double weight = pass.ops.empty() ? 1 : 0.1;
    for (StringRef op : present)
      weight += double(pass.ops.count(std::string_view(op)));
    weight *= double(pass.weight);
    Random random(seed, llvm::xxh3_64bits(pass.step.pipelineElement()));
    return -std::log(std::ldexp(double(random.next() | 1), -64)) / weight;
  };
  return std::ranges::min_element(passes, {}, timeOf);
}

Step openStep(ArrayRef<uint8_t> choices, const Omissions &omitted,
              ArrayRef<UsersPass> usersPasses, bool isFirst) {
  // Choices reads zeros past the end of its bytes. Drop trailing zeros, so that
  // equivalent steps get the same `options` and compare equal.
  while (!choices.empty() && choices.back() == 0)
    choices = choices.drop_back();
  return {.name = "open",
          .options = llvm::toHex(choices),
          .choose = [bytes = choices.vec(), omitted, usersPasses,
                     isFirst](const Payload &payload) {
            const UsersPass *own =
                chooseUsersPass(payload.module, Choices(bytes).seed(),
                                usersPasses, isFirst ? 75 : 50);
            return own ? own->step : choose(payload, Choices(bytes), omitted);
          }};
}

std::optional<uint16_t> seedFor(StringRef name, Random &random) {
  const Row *wanted = llvm::find_if(
      allRows(), [&](const Row &row) { return row.step.name == name; });
  if (wanted == allRows().end())
    return std::nullopt;
  uint64_t start = random.next();
  for (uint64_t offset = 0; offset <= UINT16_MAX; ++offset) {
    auto seed = uint16_t(start + offset);
    double time = timeOf(*wanted, seed);
    if (seed != 0 && llvm::none_of(allRows(), [&](const Row &row) {
          return row.id != wanted->id && timeOf(row, seed) < time;
        }))
      return seed;
  }
  return std::nullopt;
}

std::vector<std::string> stepNames() {
  std::vector<std::string> names;
  for (const Row &row : allRows())
    if (!llvm::is_contained(names, row.step.name))
      names.push_back(row.step.name);
  return names;
}

const Omissions &nonTensorSteps() {
  static const Omissions all = [] {
    std::vector<std::string> names = stepNames();
    Omissions others(names.begin(), names.end());
    for (const StepTable &table :
         {tensorSteps(), arithmeticSteps(), tosaSteps(), StepTable{gpuRules()}})
      for (const StepRule &rule : table.rules)
        others.erase(rule.name.str());
    return others;
  }();
  return all;
}

const Omissions &gpuOnlySteps() {
  static const Omissions all = [] {
    Omissions names;
    for (const StepRule &rule : gpuRules())
      names.insert(rule.name.str());
    return names;
  }();
  return all;
}

Recipe allPasses() {
  Recipe passes;
  for (const Row &row : allRows())
    if (!row.isScript && !llvm::is_contained(passes, row.step))
      passes.push_back(row.step);
  return passes;
}

static auto rowsOf(const Step &step) {
  return llvm::make_filter_range(
      allRows(), [&](const Row &row) { return row.step.name == step.name; });
}

Step forShrinking(const Step &open, const Step &chosen) {
  const Row *row = llvm::find_if(allRows(), [&](const Row &each) {
    return each.step.name == chosen.name &&
           (each.isScript || each.isSpecificToIR);
  });
  if (!open.isOpen() || row == allRows().end())
    return chosen;
  Step pinned = open;
  pinned.choose = [row, open](const Payload &payload) {
    // The step may be a user's pass with the row's name and its own options.
    if (Step same = open.settledOn(payload); same.name == row->step.name)
      return same;
    std::string bytes = llvm::fromHex(open.options);
    Choices choices(llvm::arrayRefFromStringRef(bytes));
    // The bytes start with the seed that chose the step's rule. Skip that seed
    // to reach the bytes that choose the step's options.
    choices.seed();
    return instantiate(*row, payload, choices).value_or(allRows().front().step);
  };
  return pinned;
}

Recipe withPreconditions(Recipe recipe) {
  for (Step &step : recipe)
    for (const Row &row : rowsOf(step))
      if (!step.precondition)
        step.precondition = row.step.precondition;
  return recipe;
}

Recipe withRounding(Recipe recipe) {
  for (Step &step : recipe) {
    step.rounding = step.rounding.join(precisionLossOf(step));
    for (const Row &row : rowsOf(step))
      step.rounding = step.rounding.join(row.step.rounding);
  }
  return recipe;
}

} // namespace misfold
