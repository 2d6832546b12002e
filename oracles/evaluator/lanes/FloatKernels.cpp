//===- FloatKernels.cpp - Float arithmetic on many elements at once -------===//
//
// The loops here call nothing and have no side effects under a condition, so
// that the C++ compiler can vectorize them.
//
//===----------------------------------------------------------------------===//

#include "oracles/evaluator/lanes/FloatKernels.h"
#include "oracles/evaluator/lanes/Vectorized.h"

#include "llvm/ADT/StringSwitch.h"

namespace misfold {

namespace {
/// A result that has been computed in double, and what that rounding has lost.
struct Exact {
  double value, residual = 0;
};

/// A FloatArithmetic, in the form that a loop without branches needs. `isWide`
/// is true for f64.
template <bool isWide, bool flushes>
class Format {
public:
  explicit Format(const FloatArithmetic &real, bool isProduct = false)
      : u(unitRoundoff(real.type())), leastNormal(minNormal(real.type())),
        leastPositive(double(ulp(real.type(), 0))),
        largest(maxFinite(real.type())),
        leastOrdinary(real.forgetsOutOfRange() ? leastNormal : 0),
        outwards(real.roundsOutwards() ||
                 (isProduct && real.profile() && real.profile()->contraction)) {
  }

  /// Whether `x` is known and not a NaN. For f64, it must also be so moderate
  /// that no result or residual leaves the normal range.
  [[gnu::always_inline]] bool accepts(const Element &x) const {
    if constexpr (isWide)
      return isModerate(x.low()) && isModerate(x.high());
    return x.low() <= x.high();
  }

  [[gnu::always_inline]] Element flush(const Element &x) const {
    return flushes ? flush(x.low(), x.high()) : x;
  }

  [[gnu::always_inline]] Element flush(double low, double high) const {
    bool isSubnormal =
        flushes && (((low != 0) && (std::abs(low) < leastNormal)) ||
                    ((high != 0) && (std::abs(high) < leastNormal)));
    return Element::betweenNumbers(isSubnormal && (low > 0) ? 0 : low,
                                   isSubnormal && (high < 0) ? 0 : high);
  }

  /// Whether the exact result `x` is in the range that needs only rounding.
  [[gnu::always_inline]] bool isOrdinary(double x) const {
    return std::abs(x) < largest && (std::abs(x) >= leastOrdinary || x == 0);
  }

  /// Rounds the low or the high end of an interval.
  template <bool isHigh>
  [[gnu::always_inline]] double round(Exact x) const {
    double near = nearest(x.value);
    double lost = (x.value - near) + x.residual;
    // This is between a half and one and a half of the gap to the neighbour.
    double step = std::max(std::abs(near) * (u + 2 * u * u), leastPositive);
    double next = nearest(isHigh ? near + step : near - step);
    bool moves = outwards && (isHigh ? lost > 0 : lost < 0);
    return std::copysign(moves ? next : near, x.value);
  }

  /// The same for an `x` with no residual, which is cheaper.
  template <bool isHigh>
  [[gnu::always_inline]] double round(double x) const {
    double near = nearest(x), gap = outwards ? 2 * u * binadeOf(x) : 0;
    return std::copysign(
        isHigh ? near + (near < x ? gap : 0) : near - (near > x ? gap : 0), x);
  }

  /// Whether `x` is zero or a normal value of the format.
  [[gnu::always_inline]] bool holds(double x) const {
    return nearest(x) == x && std::abs(x) <= largest &&
           (std::abs(x) >= leastNormal || x == 0);
  }

  /// The element whose exact ends `low` and `high` round to `roundedLow` and
  /// `roundedHigh`; or unknown, unless it is ordinary and `isAccepted`.
  [[gnu::always_inline]] Element finish(bool isAccepted, double low,
                                        double high, double roundedLow,
                                        double roundedHigh) const {
    // Only an infinite operand gives an infinity in double, as in a mask.
    bool isInfinite = (low == high) && (std::abs(low) == INFINITY);
    bool isKnown = isInfinite || (isOrdinary(low) && isOrdinary(high));
    Element result =
        flush(isInfinite ? low : roundedLow, isInfinite ? low : roundedHigh);
    return Element::choose(isAccepted && isKnown, result, Element::unknown());
  }

private:
  [[gnu::always_inline]] static bool isModerate(double x) {
    return (std::abs(x) < 0x1p400) && ((std::abs(x) > 0x1p-400) || (x == 0));
  }

  /// The power of two that sets the gap between the format's values at `x`.
  [[gnu::always_inline]] double binadeOf(double x) const {
    constexpr auto exponentBits = std::bit_cast<uint64_t>(double(INFINITY));
    return std::max(
        std::bit_cast<double>(std::bit_cast<uint64_t>(x) & exponentBits),
        leastNormal);
  }

  /// Adding a number whose ulp in double is the gap at `x` rounds `x` away.
  [[gnu::always_inline]] double nearest(double x) const {
    if constexpr (isWide)
      return x;
    double shift = binadeOf(x) * (0x1.8p53 * u);
    return (x + shift) - shift;
  }

  double u, leastNormal, leastPositive, largest, leastOrdinary;
  bool outwards;
};

enum class Operator : uint8_t { Add, Subtract, Multiply, Maximum };
} // namespace

/// The larger or smaller of two numbers, with -0 below +0.
template <bool isMax>
[[gnu::always_inline]] static inline double extremeOf(double a, double b) {
  // These differ only if they are zeros of both signs.
  auto one = std::bit_cast<uint64_t>(isMax ? std::max(a, b) : std::min(a, b));
  auto other = std::bit_cast<uint64_t>(isMax ? std::max(b, a) : std::min(b, a));
  return std::bit_cast<double>(isMax ? one & other : one | other);
}

template <bool isMax>
[[gnu::always_inline]] static inline double extremeOf(double a, double b,
                                                      double c, double d) {
  return extremeOf<isMax>(extremeOf<isMax>(a, b), extremeOf<isMax>(c, d));
}

[[gnu::always_inline]] static inline Exact sumOf(double a, double b) {
  double sum = a + b, partOfB = sum - a;
  return {sum, (a - (sum - partOfB)) + (b - partOfB)};
}

[[gnu::always_inline]] static inline Exact productOf(double a, double b) {
  return {a * b, std::fma(a, b, -(a * b))};
}

template <Operator op, bool isWide, bool flushes>
[[gnu::always_inline]] static inline Element
applyOperator(const Format<isWide, flushes> &format, Element a, Element b) {
  bool isAccepted = format.accepts(a) && format.accepts(b);
  a = format.flush(a);
  b = format.flush(b);
  if constexpr (op == Operator::Maximum) {
    double low = extremeOf<true>(a.low(), b.low());
    double high = extremeOf<true>(a.high(), b.high());
    return format.finish(isAccepted, low, high, low, high);
  } else if constexpr (op != Operator::Multiply) {
    Exact low = sumOf(a.low(), op == Operator::Add ? b.low() : -b.high());
    Exact high = sumOf(a.high(), op == Operator::Add ? b.high() : -b.low());
    return format.finish(isAccepted, low.value, high.value,
                         format.template round<false>(low),
                         format.template round<true>(high));
  } else if constexpr (isWide) {
    Exact p = productOf(a.low(), b.low()), q = productOf(a.low(), b.high());
    Exact r = productOf(a.high(), b.low()), s = productOf(a.high(), b.high());
    double low = extremeOf<false>(
        format.template round<false>(p), format.template round<false>(q),
        format.template round<false>(r), format.template round<false>(s));
    double high = extremeOf<true>(
        format.template round<true>(p), format.template round<true>(q),
        format.template round<true>(r), format.template round<true>(s));
    return format.finish(isAccepted, low, high, low, high);
  } else {
    // The product of two narrower floats is exact in double.
    double p = a.low() * b.low(), q = a.low() * b.high();
    double r = a.high() * b.low(), s = a.high() * b.high();
    double low = extremeOf<false>(p, q, r, s),
           high = extremeOf<true>(p, q, r, s);
    return format.finish(isAccepted && !std::isnan(p + q + r + s), low, high,
                         format.template round<false>(low),
                         format.template round<true>(high));
  }
}

/// A shortcut for the usual products of inputs, such as two f16 in f32. Returns
/// false unless all operands are exact and no product rounds.
template <bool flushes>
[[gnu::always_inline]] static inline bool
multiplyExactly(const Format<false, flushes> &format,
                const Element *__restrict a, const Element *__restrict b,
                Element *__restrict results, size_t count) {
  uint64_t fails = 0;
  for (size_t i = 0; i < count; ++i) {
    Element x = format.flush(a[i]), y = format.flush(b[i]);
    double product = x.low() * y.low();
    fails |= !(x.isExact() && y.isExact() && format.holds(product));
    results[i] = Element::betweenNumbers(product, product);
  }
  return fails == 0;
}

/// A shortcut for intervals times exact values, as in the weighted sum of an
/// attention. Returns false unless all of `b` is exact and every product is
/// ordinary.
template <bool flushes>
[[gnu::always_inline]] static inline bool
multiplyByExact(const Format<false, flushes> &format,
                const Element *__restrict a, const Element *__restrict b,
                Element *__restrict results, size_t count) {
  uint64_t fails = 0;
  for (size_t i = 0; i < count; ++i) {
    Element x = format.flush(a[i]), y = format.flush(b[i]);
    double p = x.low() * y.low(), q = x.high() * y.low();
    double low = std::signbit(y.low()) ? q : p,
           high = std::signbit(y.low()) ? p : q;
    fails |=
        !(y.isExact() && format.isOrdinary(low) && format.isOrdinary(high));
    results[i] = format.flush(format.template round<false>(low),
                              format.template round<true>(high));
  }
  return fails == 0;
}

template <Operator op, bool isWide, bool flushes>
[[gnu::always_inline]] static inline bool
applyToAll(const FloatArithmetic &real, const Element *__restrict a,
           const Element *__restrict b, Element *__restrict results,
           size_t count) {
  const Format<isWide, flushes> format(real, op == Operator::Multiply);
  if constexpr (op == Operator::Multiply && !isWide)
    if (count > 0 && b->isExact() &&
        ((a->isExact() && multiplyExactly(format, a, b, results, count)) ||
         multiplyByExact(format, a, b, results, count)))
      return false;
  uint64_t leftOver = 0;
  for (size_t i = 0; i < count; ++i) {
    Element result = applyOperator<op>(format, a[i], b[i]);
    leftOver |= std::isnan(result.high());
    results[i] = result;
  }
  return leftOver != 0;
}

template <Operator op>
static bool kernelOf(const FloatArithmetic &real, const Element *a,
                     const Element *b, Element *results, size_t count) {
  return vectorized([&] {
    if (real.type().width == 64)
      return real.flushes()
                 ? applyToAll<op, true, true>(real, a, b, results, count)
                 : applyToAll<op, true, false>(real, a, b, results, count);
    return real.flushes()
               ? applyToAll<op, false, true>(real, a, b, results, count)
               : applyToAll<op, false, false>(real, a, b, results, count);
  });
}

FloatKernel findFloatKernel(StringRef name, ElementType type) {
  if (!type.isFloat() || type.width < 16)
    return nullptr;
  return llvm::StringSwitch<FloatKernel>(name)
      .Case("arith.addf", kernelOf<Operator::Add>)
      .Case("arith.subf", kernelOf<Operator::Subtract>)
      .Case("arith.mulf", kernelOf<Operator::Multiply>)
      .Case("arith.maximumf", kernelOf<Operator::Maximum>)
      .Default(nullptr);
}

} // namespace misfold
