//===- FloatArithmetic.h - Arithmetic on float intervals ------------------===//
//
// Rounding never reverses an order. So where an operation is monotone in each
// operand, its rounded results at the operands' ends bound all the others, and
// exact operands give an exact result.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_FLOATARITHMETIC_H
#define MISFOLD_ORACLES_EVALUATOR_FLOATARITHMETIC_H

#include "ir/MLIR.h"
#include "ir/values/Element.h"
#include "ir/values/Float.h"
#include "ir/values/Profile.h"

namespace misfold {

/// Operations on known elements, whose results are rounded to one type.
class FloatArithmetic {
public:
  /// Without a profile, exact operands always give an exact result.
  FloatArithmetic(ElementType type, const std::optional<Profile> &profile)
      : resultType(type), bounds(profile) {}

  ElementType type() const { return resultType; }
  const std::optional<Profile> &profile() const { return bounds; }

  Element add(const Element &a, const Element &b) const;
  Element subtract(const Element &a, const Element &b) const {
    return add(a, negate(b));
  }
  Element multiply(const Element &a, const Element &b) const;
  Element divide(const Element &a, const Element &b) const;
  Element fma(const Element &a, const Element &b, const Element &c) const;
  Element sqrt(const Element &a) const;
  static Element negate(const Element &a);
  static Element abs(const Element &a);
  /// All that `a` or `b` may be. They need not be known.
  static Element either(const Element &a, const Element &b);

  /// Any real from `low` to `high`, rounded to this type.
  Element round(long double low, long double high) const;

  /// A value of another type, from `low` to `high`, converted to this one.
  Element convert(long double low, long double high) const;

  /// Applies a `function` that is monotone in each operand, and rounds.
  Element monotone(ArrayRef<Element> operands,
                   function_ref<long double(ArrayRef<double>)> function) const;

  /// The result of a math function whose true value is from `low` to `high`.
  /// `slack` is an absolute error on top of the profile's.
  Element approximate(long double low, long double high,
                      long double slack = 0) const;
  /// The error of a math function in this type, in units in the last place.
  double mathUlps() const;

  /// Adds zero to what `x` may be, if the profile lets it be flushed.
  Element flush(const Element &x) const;

private:
  ElementType resultType;
  std::optional<Profile> bounds;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_FLOATARITHMETIC_H
