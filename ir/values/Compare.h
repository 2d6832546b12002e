//===- Compare.h - Compares actual outputs with expected ones -------------===//

#ifndef MISFOLD_IR_VALUES_COMPARE_H
#define MISFOLD_IR_VALUES_COMPARE_H

#include "ir/values/Tensor.h"

#include <optional>

namespace misfold {

/// Whether `actual` is among the values that `expected` permits. As in LLVM, a
/// compiler may replace a poison or uninitialised element with any value, but
/// may not turn a defined element into one.
bool allows(const Element &expected, const Element &actual);

struct Mismatch {
  std::string description;
  /// Every differing element is poison or uninitialised in the actual output,
  /// so compiled code might still produce the right value by luck.
  bool onlyUndefined = false;
  /// A line for each of the first few elements that differ.
  std::string elements;
};

/// Describes the first output in `actual` that `expected` does not allow, if
/// any.
std::optional<Mismatch> findMismatch(const Tensors &expected,
                                     const Tensors &actual);

/// Measures how strong a check the expected outputs make. If most elements are
/// unknown or loosely bounded, even a miscompiled program would match them.
struct CheckStrength {
  int64_t elements = 0;
  /// The elements that are exact, or whose interval has a radius of at most an
  /// eighth of their tensor's median magnitude.
  int64_t precise = 0;
  /// How many of the `precise` elements must be NaN.
  int64_t nans = 0;

  /// Whether matching these outputs counts as a pass rather than as
  /// inconclusive: at least half of the elements must be precise.
  bool isEnough() const { return elements > 0 && 2 * precise >= elements; }
  /// Like isEnough(), but NaNs do not count as precise. A NaN usually stays a
  /// NaN under a miscompile, so generated programs and inputs must meet this
  /// stricter test.
  bool isEnoughWithoutNaNs() const {
    return elements > 0 && 2 * (precise - nans) >= elements;
  }
};

CheckStrength measureCheckStrength(std::span<const Tensor> expected);

} // namespace misfold

#endif // MISFOLD_IR_VALUES_COMPARE_H
