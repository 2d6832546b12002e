//===- Expr.h - The values and the arithmetic of a definition -------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DEFINITIONS_EXPR_H
#define MISFOLD_ORACLES_EVALUATOR_DEFINITIONS_EXPR_H

#include "ir/MLIR.h"
#include "ir/values/Tensor.h"
#include "ir/verdict/Verdict.h"

#include <stdexcept>

namespace misfold {

class Definer;

/// Ends a definition. No verifier has checked a foreign op, so nearly every
/// step of its definition can find it malformed.
struct Refusal : std::runtime_error {
  Refusal(Verdict verdict, const Twine &reason)
      : runtime_error(reason.str()), verdict(verdict) {}
  Verdict verdict;
};

inline void requireValid(bool condition, const Twine &otherwise) {
  if (!condition)
    throw Refusal(Verdict::Undefined, otherwise);
}
inline void requireSupported(bool condition, const Twine &otherwise) {
  if (!condition)
    throw Refusal(Verdict::Unsupported, otherwise);
}

/// A list whose subscripts are checked, since they come from attributes.
template <typename T>
struct CheckedList : std::vector<T> {
  using std::vector<T>::vector;
  template <std::ranges::range Range>
  CheckedList(const Range &range)
      : std::vector<T>(range.begin(), range.end()) {}

  T &operator[](int64_t i) { return this->data()[checked(i)]; }
  const T &operator[](int64_t i) const { return this->data()[checked(i)]; }
  int64_t count() const { return std::ssize(*this); }
  /// The entries at `positions`.
  CheckedList select(const std::vector<int64_t> &positions) const {
    CheckedList list;
    for (int64_t i : positions)
      list.push_back((*this)[i]);
    return list;
  }
  CheckedList operator+(const CheckedList &more) const {
    CheckedList list = *this;
    llvm::append_range(list, more);
    return list;
  }

private:
  int64_t checked(int64_t i) const {
    requireValid(i >= 0 && i < count(),
                 "the operands, results and attributes do not fit each other");
    return i;
  }
};

/// Dimension numbers, or the numbers of an attribute.
using Axes = CheckedList<int64_t>;
/// The numbers from `first` up to `end`, except those in `skipped`.
Axes axesIn(int64_t first, int64_t end, const Axes &skipped = {});

struct Expr;
using Exprs = CheckedList<Expr>;

/// A scalar or a tensor in the function that a Definer is building. Arithmetic
/// on scalars emits the op that suits their type. Tensors have dynamic sizes.
struct Expr {
  Definer *definer = nullptr;
  Value value;
  /// The function's own types are signless.
  bool isUnsigned = false;

  Type element() const;
  bool isFloat() const { return element().isFloat(); }
  bool isComplex() const { return isa<mlir::ComplexType>(element()); }
  bool isBool() const { return element().isInteger(1); }
  bool isInteger() const { return element().isIntOrIndex(); }
  unsigned width() const;
  /// A scalar constant with the element type of this.
  Expr like(double number) const;
  /// This scalar in the element type of `model`. An integer wraps, a float is
  /// rounded to nearest, and a float that an integer cannot hold is unknown.
  Expr to(const Expr &model) const;
  Expr toIndex() const;
  /// The same bits, in the element type of `model`.
  Expr bitcast(const Expr &model) const;

  /// 0 for a scalar.
  int64_t rank() const;
  Exprs sizes() const;
  /// The element at `point`, or a scalar itself.
  Expr at(const Exprs &point) const;
};

// On booleans + and * are "or" and "and". Integer division truncates.
Expr operator+(const Expr &a, const Expr &b);
Expr operator-(const Expr &a, const Expr &b);
Expr operator*(const Expr &a, const Expr &b);
Expr operator/(const Expr &a, const Expr &b);
Expr operator%(const Expr &a, const Expr &b);
Expr operator-(const Expr &a);
Expr operator&(const Expr &a, const Expr &b);
Expr operator|(const Expr &a, const Expr &b);
Expr operator^(const Expr &a, const Expr &b);
Expr operator~(const Expr &a);
// Complex numbers are ordered by their real parts, and then the imaginary ones.
Expr operator==(const Expr &a, const Expr &b);
Expr operator<(const Expr &a, const Expr &b);
Expr operator<=(const Expr &a, const Expr &b);
inline Expr operator!=(const Expr &a, const Expr &b) { return ~(a == b); }
inline Expr operator>(const Expr &a, const Expr &b) { return b < a; }
inline Expr operator>=(const Expr &a, const Expr &b) { return b <= a; }

inline Expr operator+(const Expr &a, double b) { return a + a.like(b); }
inline Expr operator-(const Expr &a, double b) { return a - a.like(b); }
inline Expr operator*(const Expr &a, double b) { return a * a.like(b); }
inline Expr operator/(const Expr &a, double b) { return a / a.like(b); }
inline Expr operator==(const Expr &a, double b) { return a == a.like(b); }
inline Expr operator!=(const Expr &a, double b) { return a != a.like(b); }
inline Expr operator<(const Expr &a, double b) { return a < a.like(b); }
inline Expr operator>=(const Expr &a, double b) { return a >= a.like(b); }

Expr choose(const Expr &condition, const Expr &a, const Expr &b);
/// A NaN if either operand is.
Expr maximum(const Expr &a, const Expr &b);
Expr minimum(const Expr &a, const Expr &b);
Expr magnitude(const Expr &x);
Expr isNaN(const Expr &x);
/// The op called `name` of the math dialect, or of the complex dialect.
Expr math(StringRef name, const Exprs &operands);
Expr realPart(const Expr &x);
Expr imaginaryPart(const Expr &x);
Expr complexOf(const Expr &real, const Expr &imaginary);

/// `x`, which a correct implementation need not give if `condition` holds. Its
/// value still counts in concrete mode, as for the expectations of a test.
Expr unknownIf(const Expr &condition, const Expr &x);
Expr unknown(const Expr &x);
/// The float `x`, give or take `ulps` units in the last place of `scale`. This
/// is for an op that implementations compute by different formulas.
Expr within(const Expr &x, double ulps, const Expr &scale);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DEFINITIONS_EXPR_H
