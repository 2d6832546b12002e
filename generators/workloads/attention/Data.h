//===- Data.h - Inputs on which attention shows its mistakes --------------===//

#ifndef MISFOLD_GENERATORS_WORKLOADS_ATTENTION_DATA_H
#define MISFOLD_GENERATORS_WORKLOADS_ATTENTION_DATA_H

#include "generators/engine/Inputs.h"

namespace misfold {

/// Halves, on which dot products are exact even in bf16. The wild set has
/// large scores, so that its softmax is nearly one-hot.
inline Element queryData(ElementType type, Flavour flavour, int64_t,
                         Random &random) {
  return Element::number(type, double(random.range(-3, 3)) *
                                   (flavour == Flavour::Wild ? 16 : 0.5));
}

/// Distinct and of one sign, so that the output does not cancel.
inline Element valueData(ElementType type, Flavour flavour, int64_t position,
                         Random &random) {
  if (flavour == Flavour::Wild)
    return anyData(type, flavour, position, random);
  return Element::number(type, double(flavour == Flavour::Small
                                          ? random.range(1, 16)
                                          : position * 7 % 31 + 1));
}

/// Hides a quarter of the keys; as floats, it also biases the others.
inline Element maskData(ElementType type, Flavour, int64_t, Random &random) {
  bool isVisible = random.chance(75);
  if (!type.isFloat())
    return Element::boolean(isVisible);
  return Element::real(isVisible ? double(random.range(-2, 2)) / 2 : -INFINITY);
}

} // namespace misfold

#endif // MISFOLD_GENERATORS_WORKLOADS_ATTENTION_DATA_H
