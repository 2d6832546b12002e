//===- MakeInputs.cpp - Inputs on which a given function is defined -------===//

#include "generators/inputs/MakeInputs.h"

#include "generators/inputs/Arguments.h"
#include "generators/inputs/KernelInputs.h"
#include "ir/case/Constants.h"
#include "ir/case/ForeignDialects.h"
#include "ir/values/Compare.h"
#include "oracles/evaluator/Evaluator.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace misfold {

/// Sizes are drawn again, smaller, while they make a volume larger than this.
static constexpr int64_t cheapVolume = 20'000;
/// Past this volume there are two sets, and past twice it only one.
static constexpr int64_t largeVolume = 100'000;
/// The search ends once the volumes of its attempts add up to this.
static constexpr int64_t maxEffort = 1'000'000;

void MadeInputs::noteFailure(const Failure &cause) {
  StringRef reason = cause.reason;
  if (reason.contains("the evaluator does not know") ||
      reason.contains("the evaluator has no type"))
    unknownCode = cause;
}

namespace {
/// What one of the sets should be like.
struct Style {
  Flavour flavour;
  int64_t largestSize;
};

constexpr Style styles[] = {{Flavour::Distinct, 7},
                            {Flavour::Small, 7},
                            {Flavour::Wild, 5},
                            {Flavour::Small, 1}};

/// The data of the attempts at a set after the first two, as ranges.
constexpr std::pair<int64_t, int64_t> tameData[] = {
    {1, 6}, {0, 1}, {1, 1}, {0, 0}};
constexpr size_t numAttempts = 2 + std::size(tameData);

class Search {
public:
  Search(ModuleOp module, func::FuncOp function, uint64_t seed,
         ArrayRef<std::optional<Tensor>> given)
      : module(module), function(function), given(given), random(seed),
        sides(random.next()) {}

  MadeInputs run();

private:
  bool isGiven(size_t i) const {
    return i < given.size() && given[i] &&
           std::ssize(given[i]->elements) == numElements(given[i]->shape);
  }
  bool isOver() const;
  void pose();
  void drawSizes(size_t set, size_t attempt);
  Filling fillingFor(size_t set, size_t attempt) const;
  std::optional<Tensors> drawInputs(size_t set, size_t attempt);
  void findSet(size_t set);

  ModuleOp module;
  func::FuncOp function;
  ArrayRef<std::optional<Tensor>> given;
  Random random;
  uint64_t sides;

  Problem problem;
  Symbols arguments;
  std::optional<Sampler> sampler;
  /// What the volume is even with the smallest sizes.
  int64_t leastVolume = 0;

  std::vector<Tensors> tried, informative, dull;
  std::optional<Failure> failure;
  int64_t volume = 0, effort = 0;
};
} // namespace

void Search::pose() {
  sampler.reset();
  problem = {};
  arguments.clear();
  int64_t rank = tried.empty() ? 2 : random.range(1, 4);
  for (auto [i, argument] : llvm::enumerate(function.getArguments()))
    arguments.push_back(isGiven(i) ? Symbol::constant(*given[i])
                                   : declareArgument(problem, argument, rank));
  for (auto [symbol, value] : llvm::zip(arguments, given))
    if (value && value->elements.empty())
      symbol.sizes = Terms(value->shape.begin(), value->shape.end());
  Walker::walk(problem, function, arguments);
  sampler.emplace(problem);
  sampler->draw({.largestSize = 1}, random);
  leastVolume = sampler->largestVolume();
}

void Search::drawSizes(size_t set, size_t attempt) {
  Preferences preferences{.largestSize = styles[set].largestSize,
                          .sides = random.next(),
                          .isSigned = set > 0 && attempt == 0,
                          .isUniform = attempt >= 2};
  // The first two sets go opposite ways.
  if (set < 2 && attempt < 2)
    preferences.sides = set == 0 ? sides : ~sides;
  for (int64_t &size = preferences.largestSize;; size = (size + 1) / 2) {
    sampler->draw(preferences, random);
    volume = sampler->largestVolume();
    if (size == 1 || volume <= (size > 2 ? cheapVolume : largeVolume) ||
        (volume <= maxElements && volume / 2 <= leastVolume))
      return;
  }
}

Filling Search::fillingFor(size_t set, size_t attempt) const {
  Flavour flavour = styles[set].flavour;
  if (attempt >= 2)
    return {Flavour::Distinct, std::apply(integersIn, tameData[attempt - 2])};
  if (!problem.mayRunOn)
    return {flavour, anyData, /*isBold=*/set > 0 && attempt == 0};
  // A large or negative integer might keep a loop going.
  return {flavour, [](ElementType type, auto &&...rest) {
            return type.isFloat() || type.width == 1
                       ? anyData(type, rest...)
                       : integersIn(1, 6)(type, rest...);
          }};
}

std::optional<Tensors> Search::drawInputs(size_t set, size_t attempt) {
  if (!sampler || llvm::any_of(function.getArguments(), needsRank))
    pose();
  drawSizes(set, attempt);

  for (auto [i, symbol] : llvm::enumerate(arguments)) {
    if (numElements(shapeOf(symbol, *sampler)) > maxElements) {
      failure = {Verdict::Unsupported,
                 formatv("argument {0} would have over {1:N} elements", i,
                         maxElements)};
      return std::nullopt;
    }
  }
  Tensors inputs;
  for (auto [i, type] : llvm::enumerate(function.getArgumentTypes()))
    inputs.push_back(
        isGiven(i) ? *given[i]
                   : fillArgument(*elementTypeOf(type), arguments[i], *sampler,
                                  fillingFor(set, attempt), random));
  return inputs;
}

bool Search::isOver() const {
  size_t found = informative.size() + dull.size();
  return (failure && failure->verdict == Verdict::Unsupported) ||
         (effort > maxEffort && (found > 0 || tried.size() > 2)) ||
         (volume > largeVolume && found > 1) ||
         (volume > 2 * largeVolume && !informative.empty());
}

/// Tries ever tamer data, until the outputs are informative.
void Search::findSet(size_t set) {
  std::optional<Tensors> fallback;
  for (size_t attempt = 0; attempt < numAttempts && !isOver(); ++attempt) {
    std::optional<Tensors> inputs = drawInputs(set, attempt);
    if (!inputs || llvm::is_contained(tried, *inputs))
      continue;
    tried.push_back(*inputs);
    effort += std::min(volume, maxEffort);
    Outcome outcome = evaluateExpected(module, function.getName(), *inputs, {});
    if (outcome.failure) {
      if (!failure || outcome.failure->verdict == Verdict::Unsupported)
        failure = outcome.failure;
    } else if (measureInformation(outcome.outputs).isEnoughWithoutNaNs()) {
      return informative.push_back(std::move(*inputs));
    } else if (!fallback) {
      fallback = std::move(inputs);
      // Tame data has not helped before, or has nothing to help.
      if (outcome.outputs.empty() || (informative.empty() && !dull.empty()))
        break;
    }
    if (fallback && effort > maxEffort)
      break;
  }
  if (fallback)
    dull.push_back(std::move(*fallback));
}

MadeInputs Search::run() {
  bool isFixed = llvm::all_of(llvm::seq(function.getNumArguments()),
                              [&](size_t i) { return isGiven(i); });
  if (isFixed) {
    Tensors inputs;
    for (size_t i = 0; i < function.getNumArguments(); ++i)
      inputs.push_back(*given[i]);
    failure = evaluateExpected(module, function.getName(), inputs, {}).failure;
    return failure ? MadeInputs{{}, failure} : MadeInputs{{inputs}};
  }

  for (size_t set = 0; set < std::size(styles); ++set)
    findSet(set);
  std::ranges::move(dull, std::back_inserter(informative));
  if (!informative.empty()) {
    MadeInputs made{std::move(informative)};
    if (failure)
      made.noteFailure(*failure);
    return made;
  }
  if (failure->verdict != Verdict::Unsupported)
    failure->reason += "; no inputs that avoid this were found";
  return {{}, failure};
}

MadeInputs makeInputs(ModuleOp module, StringRef entry, uint64_t seed,
                      ArrayRef<std::optional<Tensor>> given) {
  auto refuse = [](std::string reason) {
    return MadeInputs{{}, Failure{Verdict::Unsupported, std::move(reason)}};
  };
  auto function = module.lookupSymbol<func::FuncOp>(entry);
  if (!function || function.isExternal())
    return refuse(formatv("there is no func.func @{0} with a body", entry));
  for (auto [i, type] : llvm::enumerate(function.getArgumentTypes())) {
    if (!elementTypeOf(builtinTypeOf(type)))
      return refuse(formatv("the evaluator has no type {0}", type));
    if (i < given.size() && given[i] && !fitsType(*given[i], type))
      return refuse(
          formatv("a {0} is no argument for a {1}", given[i]->typeStr(), type));
  }
  if (isKernel(function))
    return makeKernelInputs(function, seed, given);
  return Search(module, function, seed, given).run();
}

} // namespace misfold
