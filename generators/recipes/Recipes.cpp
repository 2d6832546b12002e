//===- Recipes.cpp - Random recipe steps ----------------------------------===//

#include "generators/recipes/Recipes.h"

#include "compiler/linked/RoundTrip.h"
#include "generators/recipes/LossyPasses.h"
#include "generators/recipes/StepRule.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace misfold {

namespace {
/// A row of either kind of table.
struct Row {
  Step step;
  bool isScript;
  unsigned weight;
  SmallVector<StringRef> needs;
  std::optional<std::string> (*draw)(Situation &) = nullptr;
  bool isFitted = false;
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
          rule.isFitted};
  if (!rule.anchor.empty())
    row.step.anchors = {rule.anchor.str()};
  return row;
}

static Row rowOf(const PatternSet &set) {
  std::string name = set.text.split(' ').first.str();
  std::ranges::replace(name, '.', '_');
  return {{.name = name,
           .script = applyingPatterns(set.text.str()),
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
          memrefSteps(), vectorSteps(), tosaSteps(), StepTable{roundTrips}}) {
      for (const StepRule &rule : table.rules)
        rows.push_back(rowOf(rule));
      for (const PatternSet &set : table.patternSets)
        rows.push_back(rowOf(set));
    }
    return rows;
  }();
  return all;
}

/// The rows whose ops `module` has, in the order of a race in which each is as
/// likely to come first as its weight. With a seed of 0, in their own order.
static SmallVector<const Row *> rank(ModuleOp module, uint64_t seed) {
  llvm::SmallDenseSet<mlir::OperationName, 32> kinds;
  module.walk([&](Operation *op) { kinds.insert(op->getName()); });
  auto present = llvm::map_to_vector(
      kinds, [](mlir::OperationName kind) { return kind.getStringRef(); });
  auto isMet = [&](StringRef need) {
    return llvm::any_of(present,
                        [&](StringRef op) { return op.starts_with(need); });
  };

  SmallVector<std::pair<double, const Row *>> race;
  for (const Row &row : allRows()) {
    if (!row.needs.empty() && llvm::none_of(row.needs, isMet))
      continue;
    double luck = std::ldexp(double(Random(seed, row.id).next() | 1), -64);
    race.emplace_back(seed ? -std::log(luck) / row.weight : 0, &row);
  }
  llvm::sort(race);
  return llvm::to_vector(llvm::make_second_range(race));
}

static Step choose(const Payload &payload, Choices choices,
                   const Omissions &omitted) {
  for (const Row *row : rank(payload.module, choices.seed())) {
    Step step = row->step;
    if (omitted.contains(step.name) ||
        (step.precondition && step.precondition(payload.module)))
      continue;
    Situation situation{payload, choices};
    if (!row->draw)
      return step;
    if (std::optional<std::string> text = row->draw(situation)) {
      (row->isScript ? step.script : step.options) = *text;
      return step;
    }
  }
  return allRows().front().step;
}

Step openStep(ArrayRef<uint8_t> choices, const Omissions &omitted) {
  // Zeros at the end mean what no bytes do.
  while (!choices.empty() && choices.back() == 0)
    choices = choices.drop_back();
  return {.name = "open",
          .options = llvm::toHex(choices),
          .choose = [bytes = choices.vec(), omitted](const Payload &payload) {
            return choose(payload, Choices(bytes), omitted);
          }};
}

std::vector<std::string> stepNames() {
  std::vector<std::string> names;
  for (const Row &row : allRows())
    if (!llvm::is_contained(names, row.step.name))
      names.push_back(row.step.name);
  return names;
}

const Omissions &stepsBeyondTensors() {
  static const Omissions all = [] {
    std::vector<std::string> names = stepNames();
    Omissions others(names.begin(), names.end());
    for (const StepTable &table :
         {tensorSteps(), arithmeticSteps(), tosaSteps()})
      for (const StepRule &rule : table.rules)
        others.erase(rule.name.str());
    return others;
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

bool isFitted(const Step &step) {
  return llvm::any_of(rowsOf(step), [](const Row &row) {
    return row.isScript || row.isFitted;
  });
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
    step.rounding = step.rounding.join(lossOf(step));
    for (const Row &row : rowsOf(step))
      step.rounding = step.rounding.join(row.step.rounding);
  }
  return recipe;
}

} // namespace misfold
