//===- Data.h - Input data for attention ops ------------------------------===//

#ifndef MISFOLD_GENERATORS_WORKLOADS_ATTENTION_DATA_H
#define MISFOLD_GENERATORS_WORKLOADS_ATTENTION_DATA_H

#include "generators/engine/Inputs.h"

namespace misfold {

/// Data for Q: small multiples of 0.5, whose dot products are exact even in
/// bf16. The Wild flavour has multiples of 16, which make the scores so large
/// that the softmax is nearly one-hot.
inline Element queryData(ElementType type, Flavour flavour, int64_t,
                         Random &random) {
  return Element::number(type, double(random.range(-3, 3)) *
                                   (flavour == Flavour::Wild ? 16 : 0.5));
}

/// Data for V. Outside the Wild flavour the values are varied and positive, so
/// that their weighted sum does not cancel and lose its precision.
inline Element valueData(ElementType type, Flavour flavour, int64_t position,
                         Random &random) {
  if (flavour == Flavour::Wild)
    return anyData(type, flavour, position, random);
  return Element::number(type, double(flavour == Flavour::Small
                                          ? random.range(1, 16)
                                          : position * 7 % 31 + 1));
}

/// Data for a mask that hides about a quarter of the keys. A float mask is
/// added to the scores: -inf for a hidden key, and a small bias otherwise.
inline Element maskData(ElementType type, Flavour, int64_t, Random &random) {
  bool isVisible = random.chance(75);
  if (!type.isFloat())
    return Element::boolean(isVisible);
  return Element::real(isVisible ? double(random.range(-2, 2)) / 2 : -INFINITY);
}

} // namespace misfold

#endif // MISFOLD_GENERATORS_WORKLOADS_ATTENTION_DATA_H
