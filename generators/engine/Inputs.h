//===- Inputs.h - Data that exposes mistakes ------------------------------===//

#ifndef MISFOLD_GENERATORS_ENGINE_INPUTS_H
#define MISFOLD_GENERATORS_ENGINE_INPUTS_H

#include "generators/engine/Choices.h"

namespace misfold {

/// Each case runs on one input set of each flavour.
enum class Flavour : uint8_t {
  /// Distinct small integers, which show any misplaced element.
  Distinct,
  /// Small signed values and dyadic fractions, on which sums are exact.
  Small,
  /// The whole range: NaN, infinities, -0.0, extreme integers.
  Wild,
};

/// Gives the element at `position` of a tensor.
using Filler = std::function<Element(ElementType type, Flavour flavour,
                                     int64_t position, Random &random)>;

/// With `extremePercent`, most elements of a wild tensor are extreme: integers
/// near the same limit, or floats that are zero or not finite.
Tensor makeTensor(ElementType type, const Shape &shape, const Filler &filler,
                  Flavour flavour, uint64_t seed, int extremePercent = 20);

/// Any value of the flavour.
Element anyData(ElementType type, Flavour flavour, int64_t position,
                Random &random);

/// The same, with far more special and borderline values among the wild ones.
Element hardData(ElementType type, Flavour flavour, int64_t position,
                 Random &random);

/// Integers from `least` to `most`, as far as the type holds them.
Filler integersIn(int64_t least, int64_t most);

/// A constant of the kind that folds look for: 0, 1, -1, a limit.
Element drawConstant(Choices &draw, ElementType type);

} // namespace misfold

#endif // MISFOLD_GENERATORS_ENGINE_INPUTS_H
