//===- KernelInputs.cpp - Inputs for a Triton kernel ----------------------===//

#include "generators/inputs/KernelInputs.h"

#include "generators/engine/Inputs.h"
#include "ir/case/Constants.h"
#include "ir/case/ForeignDialects.h"
#include "oracles/evaluator/parallel/Kernel.h"

using namespace mlir;

namespace misfold {

/// The buffer sizes to try, in elements.
static constexpr int64_t capacities[] = {1 << 12, 1 << 17};
/// The magnitudes of integers to try, largest first. A kernel may use an
/// integer as an index, size or stride, so smaller ones are likelier to stay in
/// bounds.
static constexpr int64_t limits[] = {64, 32, 16, 8, 4, 2, 1};

static Tensor drawArgument(FunctionOpInterface kernel, unsigned number,
                           Flavour flavour, int64_t capacity, int64_t limit,
                           Random &random) {
  Type type = kernel.getArgumentTypes()[number];
  ElementType element = *elementTypeOf(builtinTypeOf(type));
  if (!holdsPointers(type) && element.width > 1 && !element.isFloat()) {
    int64_t unit = divisibilityOf(kernel, number);
    int64_t value = random.range(limit / 2 + 1, limit + limit / 2);
    return {element,
            {},
            {Element::integer(element, (value + unit - 1) / unit * unit)}};
  }
  return makeTensor(element, holdsPointers(type) ? Shape{capacity} : Shape(),
                    element.isFloat() ? anyData : integersIn(0, limit - 1),
                    flavour, random.range(0, 0xffff));
}

/// Evaluates `kernel` on `inputs`, and returns the failure if there is one.
/// Otherwise truncates each buffer that the user did not give to the part that
/// the kernel accessed.
static std::optional<Failure> fit(FunctionOpInterface kernel, Tensors &inputs,
                                  function_ref<bool(size_t)> isGiven) {
  Machine machine(Profile{});
  if (auto failure = launch(machine, kernel, inputs, gridOf(kernel)).failure)
    return failure;
  size_t buffer = 0;
  for (auto [i, type, input] :
       llvm::enumerate(kernel.getArgumentTypes(), inputs)) {
    if (!holdsPointers(type))
      continue;
    int64_t extent = std::max<int64_t>(kernelOf(machine).extentOf(buffer++), 1);
    if (!isGiven(i)) {
      input.shape = {extent};
      input.elements.edit().resize(extent);
    }
  }
  return std::nullopt;
}

InputSearchResult makeKernelInputs(FunctionOpInterface kernel, uint64_t seed,
                                   ArrayRef<std::optional<Tensor>> given) {
  auto isGiven = [&](size_t i) { return i < given.size() && given[i]; };
  Random random(seed);
  InputSearchResult made;
  auto findSet = [&](Flavour flavour) {
    for (int64_t capacity : capacities)
      for (int64_t limit : limits) {
        Tensors inputs;
        for (unsigned i = 0; i < kernel.getNumArguments(); ++i)
          inputs.push_back(isGiven(i) ? *given[i]
                                      : drawArgument(kernel, i, flavour,
                                                     capacity, limit, random));
        made.failure = fit(kernel, inputs, isGiven);
        if (!made.failure && !llvm::is_contained(made.sets, inputs))
          made.sets.push_back(std::move(inputs));
        if (!made.failure || made.failure->verdict == Verdict::Unsupported)
          return !made.failure;
      }
    return false;
  };
  for (Flavour flavour : {Flavour::Distinct, Flavour::Small, Flavour::Wild})
    if (!findSet(flavour))
      break;
  if (!made.sets.empty())
    made.failure.reset();
  return made;
}

} // namespace misfold
