//===- Compare.h - Actual values against expected ones --------------------===//

#ifndef MISFOLD_IR_VALUES_COMPARE_H
#define MISFOLD_IR_VALUES_COMPARE_H

#include "ir/values/Tensor.h"

#include <optional>

namespace misfold {

/// Whether a correct run may produce `actual`. It may refine poison and
/// uninitialised elements, but not introduce them.
bool allows(const Element &expected, const Element &actual);

struct Mismatch {
  std::string description;
  /// Every element that differs is poison or uninitialised, so compiled code
  /// might give the right value by luck.
  bool onlyUndefined = false;
  /// A line for each of the first few elements that differ.
  std::string elements;
};

/// The first of the outputs that `expected` does not allow.
std::optional<Mismatch> findMismatch(const Tensors &expected,
                                     const Tensors &actual);

/// How much an agreement with some expected values would show.
struct Information {
  int64_t elements = 0;
  /// The elements that are exact, or bounded within an eighth of their tensor's
  /// typical magnitude.
  int64_t telling = 0;
  /// Those of them that must be NaN.
  int64_t nans = 0;

  /// Whether an agreement is a pass.
  bool isEnough() const { return elements > 0 && 2 * telling >= elements; }
  /// Whether it would be without the NaNs. Most mistakes leave a NaN a NaN, so
  /// this is what made-up programs and inputs aim for.
  bool isEnoughWithoutNaNs() const {
    return elements > 0 && 2 * (telling - nans) >= elements;
  }
};

Information measureInformation(std::span<const Tensor> expected);

} // namespace misfold

#endif // MISFOLD_IR_VALUES_COMPARE_H
