//===- Layouts.cpp - Memrefs whose layout is a general affine map ---------===//

#include "oracles/evaluator/Layouts.h"

#include "oracles/evaluator/dialects/Affine.h"
#include "oracles/evaluator/dialects/Shaped.h"

#include <numeric>
#include <set>

using namespace mlir;

namespace misfold {

/// The point that the layout of `type` maps each of its elements to, in
/// row-major order. Nothing if the sizes or the map are dynamic.
static std::optional<std::vector<Shape>> placesOf(MemRefType type) {
  AffineMap map = type.getLayout().getAffineMap();
  if (!type.hasStaticShape() || map.getNumSymbols() > 0 ||
      numElements(type.getShape()) > maxDenseElements / 16)
    return std::nullopt;
  Machine scratch(std::nullopt);
  std::vector<Shape> places;
  forEachIndex(type.getShape(), [&](Indices point) {
    places.push_back(ArrayRef<int64_t>(applyMap(scratch, map, point)));
  });
  return scratch.failed() ? std::nullopt : std::optional(places);
}

bool hasTiledLayout(Machine &m, MemRefType type) {
  auto [known, isNew] = m.tiledLayouts.try_emplace(type, false);
  if (!isNew || type.isStrided())
    return known->second;
  if (type.getLayout().getAffineMap().isPermutation())
    known->second = type.hasStaticShape();
  else if (std::optional<std::vector<Shape>> places = placesOf(type))
    known->second =
        std::set(places->begin(), places->end()).size() == places->size();
  return known->second;
}

namespace {
/// How the elements of a memref lie in its normalized version.
struct Placement {
  Shape logicalSizes, physicalSizes;
  /// For each logical element, its position among the physical ones.
  Shape positions;
  /// False if the passes have left no room for some element.
  bool fits = true;
};
} // namespace

bool isNormalized(Type before, Type after) {
  auto logical = dyn_cast<MemRefType>(before);
  auto physical = dyn_cast<MemRefType>(after);
  return logical && physical && !logical.getLayout().isIdentity() &&
         physical.getLayout().isIdentity() &&
         (!logical.isStrided() || logical.getShape() != physical.getShape());
}

static std::optional<Placement> placementOf(Type before, Type after) {
  auto logical = cast<MemRefType>(before), physical = cast<MemRefType>(after);
  std::optional<std::vector<Shape>> places = placesOf(logical);
  if (!places || !physical.hasStaticShape() ||
      numElements(physical.getShape()) > maxDenseElements)
    return std::nullopt;
  Placement placement{logical.getShape(), physical.getShape()};
  Shape strides = rowMajorStrides(placement.physicalSizes);
  for (const Shape &place : *places) {
    if (place.size() != strides.size())
      return std::nullopt;
    placement.fits &= isInside(place, placement.physicalSizes);
    placement.positions.push_back(std::inner_product(
        place.begin(), place.end(), strides.begin(), int64_t(0)));
  }
  return placement;
}

Outcome throughLayouts(FunctionType before, FunctionType after,
                       Tensors arguments,
                       function_ref<Outcome(const Tensors &)> run) {
  if (before == after || before.getNumInputs() != arguments.size() ||
      after.getNumInputs() != arguments.size() ||
      before.getNumResults() != after.getNumResults())
    return run(arguments);
  Outcome unsupported{{},
                      Failure{Verdict::Unsupported,
                              "the passes change the layout of a "
                              "memref in the function's type"}};
  Outcome tooSmall{{},
                   Failure{Verdict::Undefined,
                           "a memref in the function's type has become "
                           "too small for its elements"}};

  std::map<std::string, Placement> ofArguments;
  for (auto [i, argument, old, now] :
       llvm::enumerate(arguments, before.getInputs(), after.getInputs())) {
    if (!isNormalized(old, now))
      continue;
    std::optional<Placement> placement = placementOf(old, now);
    // A name means that the argument shares its buffer with another.
    if (!placement || !argument.name.empty())
      return unsupported;
    if (!placement->fits)
      return tooSmall;
    std::vector<Element> physical(numElements(placement->physicalSizes));
    for (auto [position, x] :
         llvm::zip(placement->positions, argument.elements))
      physical[position] = x;
    argument = {argument.type, placement->physicalSizes, std::move(physical)};
    ofArguments[formatv("argument {0}", i)] = std::move(*placement);
  }

  Outcome outcome = run(arguments);
  for (auto [i, output] : llvm::enumerate(outcome.outputs)) {
    std::optional<Placement> placement;
    if (auto found = ofArguments.find(output.name); found != ofArguments.end())
      placement = found->second;
    else if (i < before.getNumResults() &&
             isNormalized(before.getResult(i), after.getResult(i)))
      placement = placementOf(before.getResult(i), after.getResult(i));
    else
      continue;
    if (!placement || output.shape != placement->physicalSizes)
      return unsupported;
    if (!placement->fits)
      return tooSmall;
    Elements logical;
    for (int64_t position : placement->positions)
      logical.push_back(output.elements[position]);
    output.shape = placement->logicalSizes;
    output.elements = std::move(logical);
  }
  return outcome;
}

} // namespace misfold
