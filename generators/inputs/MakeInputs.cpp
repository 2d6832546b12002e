//===- MakeInputs.cpp - Find valid inputs for a user's function -----------===//

#include "generators/inputs/MakeInputs.h"

#include "generators/inputs/Arguments.h"
#include "generators/inputs/EmptySlices.h"
#include "generators/inputs/HighIndices.h"
#include "generators/inputs/KernelInputs.h"
#include "generators/inputs/LongSets.h"
#include "ir/case/Constants.h"
#include "ir/case/ForeignDialects.h"
#include "ir/case/Scalable.h"
#include "ir/values/Compare.h"
#include "oracles/evaluator/Evaluator.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace misfold {

/// The volume of an input set is the size of the largest array or loop nest
/// that the program has on it. Sizes are drawn again, smaller, while the volume
/// exceeds this.
static constexpr int64_t cheapVolume = 20'000;
/// Above this volume the search stops at two sets, and above twice this volume
/// at one informative set.
static constexpr int64_t largeVolume = 100'000;
/// The search stops once the volumes of all its attempts add up to this.
static constexpr int64_t maxEffort = 1'000'000;
/// It also stops at an informative set, once the evaluator has taken this many
/// steps in all.
static constexpr int64_t maxSearchSteps = 1'000'000;
/// The search for the largest allowed size of a dimension stops here.
static constexpr int64_t maxAllowedSize = 1024;
/// An integer argument with more elements is the same in all long sets.
static constexpr size_t maxVariedElements = 100'000;
/// A module with sparse tensors gets this many more sets, with many zeros.
static constexpr int sparseSets = 12;

void InputSearchResult::noteFailure(const Failure &failure) {
  if (failure.cause == Cause::UnknownToEvaluator)
    blindSpot = {Verdict::Unsupported, "on some inputs, " + failure.reason};
}

namespace {
/// The kind of data and the largest dynamic size for one input set.
struct Style {
  Flavour flavour;
  int64_t largestSize;
};

constexpr Style styles[] = {{Flavour::Distinct, 7},
                            {Flavour::Small, 7},
                            {Flavour::Wild, 5},
                            {Flavour::Small, 1}};

/// If the first two attempts at a set fail, each later attempt takes its data
/// from one of these ranges, which are ever less likely to cause undefined
/// behaviour or NaNs.
constexpr std::pair<int64_t, int64_t> safeRanges[] = {
    {1, 6}, {0, 1}, {1, 1}, {0, 0}};
constexpr size_t numAttempts = 2 + std::size(safeRanges);

class Search {
public:
  Search(ModuleOp module, func::FuncOp function, uint64_t seed,
         ArrayRef<std::optional<Tensor>> given, InputFilter isAllowed)
      : module(module), function(function), given(given), isAllowed(isAllowed),
        random(seed), branchBits(random.next()) {}

  InputSearchResult run();

private:
  bool isGiven(size_t i) const {
    return i < given.size() && given[i] &&
           std::ssize(given[i]->elements) == numElements(given[i]->shape);
  }
  bool isOver() const;
  void buildProblem();
  void drawSizes(size_t set, size_t attempt, int64_t largestSize);
  FillOptions fillingFor(size_t set, size_t attempt) const;
  std::optional<Tensors> drawInputs(size_t set, size_t attempt);
  std::optional<Failure> findExcess() const;
  Tensors fill(const FillOptions &filling, ArrayRef<Tensor> earlier = {});
  void findSet(size_t set);
  std::vector<Tensors> findLargestAllowed(const Tensors &allowed);
  LongSets makeLongSets();

  ModuleOp module;
  func::FuncOp function;
  ArrayRef<std::optional<Tensor>> given;
  InputFilter isAllowed;
  Random random;
  /// The Preferences::sides of the first set.
  uint64_t branchBits;

  Problem problem;
  Symbols arguments;
  std::optional<Sampler> sampler;
  /// The volume when all sizes are as small as possible.
  int64_t leastVolume = 0;

  /// `informative` and `uninformative` hold the valid sets, by whether their
  /// outputs are known well enough to reveal a miscompile.
  std::vector<Tensors> tried, informative, uninformative;
  std::optional<Failure> failure;
  bool hasRaced = false, hasKnownOutputs = false;
  int64_t volume = 0, effort = 0, totalSteps = 0;
};
} // namespace

void Search::buildProblem() {
  sampler.reset();
  problem = {};
  arguments.clear();
  int64_t rank = tried.empty() ? 2 : random.range(1, 4);
  for (auto [i, argument] : llvm::enumerate(function.getArguments()))
    arguments.push_back(isGiven(i) && elementTypeOf(argument.getType())
                            ? Symbol::constant(*given[i])
                            : declareArgument(problem, argument, rank));
  for (auto [symbol, value] : llvm::zip(arguments, given))
    if (value && value->elements.empty())
      symbol.sizes = Terms(value->shape.begin(), value->shape.end());
  Walker::walk(problem, function, arguments);
  sampler.emplace(problem);
  sampler->draw({.largestSize = 1}, random);
  leastVolume = sampler->largestVolume();
}

void Search::drawSizes(size_t set, size_t attempt, int64_t largestSize) {
  Preferences preferences{.largestSize = largestSize,
                          .branchBits = random.next(),
                          .isSigned = set > 0 && attempt == 0,
                          .isUniform = attempt >= 2};
  // The first two sets take opposite sides of every branch.
  if (set < 2 && attempt < 2)
    preferences.branchBits = set == 0 ? branchBits : ~branchBits;
  for (int64_t &size = preferences.largestSize;; size = (size + 1) / 2) {
    sampler->draw(preferences, random);
    volume = sampler->largestVolume();
    if (size == 1 || volume <= (size > 2 ? cheapVolume : largeVolume) ||
        (volume <= maxDenseElements && volume / 2 <= leastVolume))
      return;
  }
}

FillOptions Search::fillingFor(size_t set, size_t attempt) const {
  Flavour flavour = styles[set].flavour;
  if (attempt >= 2)
    return {Flavour::Distinct, std::apply(integersIn, safeRanges[attempt - 2])};
  if (!problem.hasUnboundedLoop)
    return {flavour, anyData, /*triesFillerValue=*/set > 0 && attempt == 0};
  // The program has a loop of unknown length, which a large or negative integer
  // might keep running. Use small positive integers.
  return {flavour, [](ElementType type, auto &&...rest) {
            return type.isFloat() || type.width == 1
                       ? anyData(type, rest...)
                       : integersIn(1, 6)(type, rest...);
          }};
}

std::optional<Tensors> Search::drawInputs(size_t set, size_t attempt) {
  if (!sampler || llvm::any_of(function.getArguments(), needsRank))
    buildProblem();
  for (int64_t size = styles[set].largestSize; size > 0; --size) {
    drawSizes(set, attempt, size);
    if (std::optional<Failure> excess = findExcess()) {
      failure = excess;
      return std::nullopt;
    }
    Tensors inputs = fill(fillingFor(set, attempt));
    if (!isAllowed || isAllowed(inputs))
      return inputs;
  }
  if (!failure)
    failure = {Verdict::Undefined, "the inputs are not allowed"};
  return std::nullopt;
}

/// Whether the arguments would exceed a limit, at the sampler's current sizes.
std::optional<Failure> Search::findExcess() const {
  double bytes = 0;
  for (auto [i, type, symbol] :
       llvm::enumerate(func::FuncOp(function).getArgumentTypes(), arguments)) {
    Shape shape = shapeOf(symbol, *sampler);
    llvm::append_range(shape, innerShapeOf(type));
    int64_t count = numElements(shape);
    bytes += double(count) * tensorTypeOf(type)->byteSize();
    // The final contents of a memref are compared, like a result.
    // Complex numbers are held one by one.
    int64_t limit = partTypeOf(type)                       ? maxDenseElements
                    : isa<TensorType>(builtinTypeOf(type)) ? INT64_MAX
                                                           : maxElements;
    if (count > limit)
      return Failure{
          Verdict::Unsupported,
          formatv("argument {0} would have over {1:N} elements", i, limit)};
  }
  if (bytes > maxInputBytes)
    return Failure{
        Verdict::Unsupported,
        formatv("the arguments would take over {0} GB", maxInputBytes >> 30)};
  return std::nullopt;
}

/// Takes from the `earlier` set, if there is one, the large integer arguments
/// and the Sparse data that is the same in each phase.
Tensors Search::fill(const FillOptions &filling, ArrayRef<Tensor> earlier) {
  auto isKept = [&](const Tensor &old) {
    if (!old.type.isFloat())
      return old.elements.size() > maxVariedElements;
    return filling.longSet->data == LongData::Sparse &&
           filling.longSet->phase > 0 &&
           countPhases(old.type, old.shape, LongData::Sparse) == 1;
  };
  Tensors inputs;
  for (auto [i, type] : llvm::enumerate(function.getArgumentTypes())) {
    if (isGiven(i))
      inputs.push_back(*given[i]);
    else if (i < earlier.size() && isKept(earlier[i]))
      inputs.push_back(earlier[i]);
    else
      inputs.push_back(
          fillArgument(type, arguments[i], *sampler, filling, random));
  }
  return inputs;
}

static bool isEachPartlyKnown(const Tensors &outputs) {
  return llvm::all_of(outputs, [](const Tensor &output) {
    return llvm::any_of(output.elements, std::mem_fn(&Element::isKnown));
  });
}

bool Search::isOver() const {
  size_t found = informative.size() + uninformative.size();
  return (failure && failure->verdict == Verdict::Unsupported) ||
         (effort > maxEffort && (found > 0 || tried.size() > 2)) ||
         (volume > largeVolume && found > 1) ||
         ((volume > 2 * largeVolume || totalSteps > maxSearchSteps) &&
          !informative.empty());
}

/// Looks for input set number `set`, trying ever safer data until the outputs
/// are informative. Failing that, keeps the first valid attempt.
void Search::findSet(size_t set) {
  std::optional<Tensors> fallback;
  for (size_t attempt = 0; attempt < numAttempts && !isOver(); ++attempt) {
    // Stores of equal values do not race. So the narrower safeRanges would hide
    // a race, and any miscompile that moves data.
    if (hasRaced && attempt > 2)
      break;
    std::optional<Tensors> inputs = drawInputs(set, attempt);
    if (!inputs || llvm::is_contained(tried, *inputs))
      continue;
    tried.push_back(*inputs);
    effort += std::min(volume, maxEffort);
    Outcome outcome = evaluateExpected(module, function.getName(), *inputs, {});
    totalSteps += outcome.steps;
    if (outcome.failure) {
      hasRaced |= outcome.failure->cause == Cause::Race;
      if (!failure || outcome.failure->verdict == Verdict::Unsupported)
        failure = outcome.failure;
    } else if (measureCheckStrength(outcome.outputs).isEnoughWithoutNaNs()) {
      hasKnownOutputs |= isEachPartlyKnown(outcome.outputs);
      return informative.push_back(std::move(*inputs));
    } else if (!fallback) {
      fallback = std::move(inputs);
      // Do not try safer data if there are no outputs, or if it gave no
      // informative outputs for an earlier set.
      if (outcome.outputs.empty() ||
          (informative.empty() && !uninformative.empty()))
        break;
    }
    if (fallback && effort > maxEffort)
      break;
  }
  if (fallback)
    uninformative.push_back(std::move(*fallback));
}

/// The usual sizes are small, so they may stay far below the limits that
/// `isAllowed` sets. Starting from the sizes of `allowed`, this finds each
/// dimension's limit by bisection. It returns a set at each limit, and a set at
/// all of them.
std::vector<Tensors> Search::findLargestAllowed(const Tensors &allowed) {
  Terms dimensions;
  Shape start;
  for (auto [symbol, input] : llvm::zip_equal(arguments, allowed))
    for (auto [term, size] : llvm::zip(*symbol.sizes, input.shape)) {
      dimensions.push_back(term);
      start.push_back(size);
    }
  // Dimension `first` must get its size. The others get theirs if they can.
  auto attempt = [&](const Shape &sizes,
                     size_t first) -> std::optional<Tensors> {
    Preferences preferences{.wishes = {dimensions[first] == sizes[first]}};
    for (auto [term, size] : llvm::zip_equal(dimensions, sizes))
      preferences.wishes.push_back(term == size);
    sampler->draw(preferences, random);
    if (sampler->valueOf(dimensions[first]) != sizes[first] ||
        sampler->largestVolume() > largeVolume || findExcess())
      return std::nullopt;
    Tensors inputs = fill({Flavour::Small, anyData});
    if (!isAllowed(inputs) ||
        evaluateExpected(module, function.getName(), inputs, {}).failure)
      return std::nullopt;
    return inputs;
  };

  std::vector<Tensors> sets;
  Shape limits = start;
  for (size_t d = 0; d < dimensions.size(); ++d) {
    // A dimension that is tied to an earlier one has reached its limit with it.
    if (limits[d] > start[d] || variablesIn(dimensions[d]).empty())
      continue;
    std::optional<Tensors> largest;
    Shape sizes = start, reached;
    for (int64_t good = start[d], bad = maxAllowedSize + 1; good + 1 < bad;) {
      sizes[d] = std::min(2 * good + 1, (good + bad) / 2);
      std::optional<Tensors> inputs = attempt(sizes, d);
      (inputs ? good : bad) = sizes[d];
      if (!inputs)
        continue;
      largest = std::move(inputs);
      reached.clear();
      for (const Term &dimension : dimensions)
        reached.push_back(sampler->valueOf(dimension));
    }
    for (auto [limit, size] : llvm::zip(limits, reached))
      limit = std::max(limit, size);
    if (largest)
      sets.push_back(std::move(*largest));
  }
  if (auto all = sets.size() > 1 ? attempt(limits, 0) : std::nullopt)
    sets.push_back(std::move(*all));
  return sets;
}

/// The input sets for a function that has a long dimension of floats, at its
/// first sizes. Empty for any other function.
LongSets Search::makeLongSets() {
  if (!mayHaveLongSums(function, /*hasGivenSizes=*/!given.empty()))
    return {};
  buildProblem();
  drawSizes(0, 0, styles[0].largestSize);
  if (findExcess())
    return {};
  LongProgram program{function, volume};
  for (auto [i, type, symbol] :
       llvm::enumerate(function.getArgumentTypes(), arguments))
    if (!isGiven(i) && tensorTypeOf(type)->isFloat())
      program.floats.push_back(
          {i, *tensorTypeOf(type), shapeOf(symbol, *sampler)});
  Tensors last;
  return chooseLongSets(program, [&](const LongSet &set) {
    return last = fill({Flavour::Small, anyData, false, set}, last);
  });
}

InputSearchResult Search::run() {
  bool isFixed = llvm::all_of(llvm::seq(function.getNumArguments()),
                              [&](size_t i) { return isGiven(i); });
  if (isFixed) {
    Tensors inputs;
    for (size_t i = 0; i < function.getNumArguments(); ++i)
      inputs.push_back(*given[i]);
    return {{inputs}};
  }

  // The long sets are all that a large program gets, if they are valid. Each
  // evaluation is dear then, and the other data would give no tight bounds.
  auto [longSets, blindSpot] = makeLongSets();
  if (isAllowed)
    std::erase_if(longSets, std::not_fn(isAllowed));
  if (!longSets.empty() && volume > largeVolume) {
    Outcome outcome =
        evaluateExpected(module, function.getName(), longSets.front(), {});
    failure = outcome.failure;
    if (!failure)
      return {.sets = std::move(longSets),
              .blindSpot = blindSpot,
              .hasKnownOutputs = isEachPartlyKnown(outcome.outputs)};
  }
  for (size_t set = 0; set < std::size(styles); ++set)
    findSet(set);
  std::ranges::move(uninformative, std::back_inserter(informative));
  if (!informative.empty()) {
    InputSearchResult made{.sets = std::move(informative),
                           .blindSpot = blindSpot,
                           .hasKnownOutputs = hasKnownOutputs};
    for (Tensors &inputs : longSets)
      if (!evaluateExpected(module, function.getName(), inputs, {}).failure)
        made.sets.push_back(std::move(inputs));
    if (isAllowed)
      llvm::append_range(made.sets, findLargestAllowed(made.sets.front()));
    if (failure)
      made.noteFailure(*failure);
    return made;
  }
  if (failure->verdict != Verdict::Unsupported)
    failure->reason += "; no inputs that avoid this were found";
  return {{}, failure};
}

InputSearchResult makeInputs(ModuleOp module, StringRef entry, uint64_t seed,
                             ArrayRef<std::optional<Tensor>> given,
                             InputFilter isAllowed) {
  auto refuse = [](std::string reason) {
    return InputSearchResult{{},
                             Failure{Verdict::Unsupported, std::move(reason)}};
  };
  if (hasScalableVectors(module))
    return makeInputs(*withFixedVscale(module, Vscale::largest), entry, seed,
                      given, isAllowed);
  auto function = module.lookupSymbol<func::FuncOp>(entry);
  if (!function || function.isExternal())
    return refuse(formatv("there is no func.func @{0} with a body", entry));
  for (auto [i, type] : llvm::enumerate(function.getArgumentTypes())) {
    if (!tensorTypeOf(builtinTypeOf(type)))
      return {{},
              Failure{.verdict = Verdict::Unsupported,
                      .reason = formatv("the evaluator has no type {0}", type),
                      .cause = Cause::UnknownToEvaluator}};
    if (i < given.size() && given[i] && !fitsType(*given[i], type))
      return refuse(
          formatv("argument {0} has type {1}, but the given input is a {2}", i,
                  type, given[i]->typeStr()));
  }
  if (isKernel(function))
    return makeKernelInputs(function, seed, given);
  InputSearchResult made =
      Search(module, function, seed, given, isAllowed).run();
  if (made.sets.empty())
    return made;
  Random random(seed);
  auto isFixed = [&](size_t i) {
    return i < given.size() && given[i] && !given[i]->elements.empty();
  };
  auto isValid = [&](const Tensors &inputs) {
    return (!isAllowed || isAllowed(inputs)) &&
           !evaluateExpected(module, entry, inputs, {}).failure;
  };
  if (std::optional<Tensors> high =
          withHighIndices(made.sets.front(), random, isFixed, isValid))
    made.sets.push_back(std::move(*high));
  auto isSparse = [](Operation *op) {
    return op->getName().getDialectNamespace() == "sparse_tensor";
  };
  auto isConverted = [&](Value argument) {
    return llvm::any_of(argument.getUsers(), isSparse);
  };
  // Zeros in a dense operand would hide errors. But if no argument is converted
  // directly, any may end up in a sparse tensor.
  auto staysDense = [&](size_t i) {
    return isFixed(i) || (llvm::any_of(function.getArguments(), isConverted) &&
                          !isConverted(function.getArgument(i)));
  };
  for (int count = hasOp(module, isSparse) ? sparseSets : 0; count > 0; --count)
    if (Tensors thin = withEmptySlices(made.sets.front(), random, staysDense);
        !llvm::is_contained(made.sets, thin) && isValid(thin))
      made.sets.push_back(std::move(thin));
  return made;
}

} // namespace misfold
