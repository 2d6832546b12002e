//===- Float.cpp - IEEE 754 formats and rounding --------------------------===//

#include "ir/values/Float.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace misfold {

using Specials = ElementType::Specials;

/// 2^`exponent`, for the exponent of a normal double.
static double powerOfTwo(int exponent) {
  return std::bit_cast<double>(uint64_t(exponent + 1023) << 52);
}

static int minExponent(ElementType type) {
  return (type.isPowerOfTwo() ? 0 : 1) - type.bias;
}

static uint64_t signBit(ElementType type) {
  return type.isPowerOfTwo() ? 0 : uint64_t(1) << (type.width - 1);
}

/// The greatest bit pattern without the sign that is a finite number.
static uint64_t maxFiniteBits(ElementType type) {
  uint64_t allOnes = type.maxUnsigned() & ~signBit(type);
  if (type.specials == Specials::Ieee)
    return allOnes - (uint64_t(1) << (type.precision - 1));
  return type.specials == Specials::NaNOnly ? allOnes - 1 : allOnes;
}

/// The value of `bits`, which have no sign and are at most maxFiniteBits().
static double decodeFinite(ElementType type, uint64_t bits) {
  int fractionBits = type.precision - 1, field = int(bits >> fractionBits);
  double fraction = double(bits & ((uint64_t(1) << fractionBits) - 1)) *
                    powerOfTwo(-fractionBits);
  return field == 0 && !type.isPowerOfTwo()
             ? fraction * minNormal(type)
             : (1 + fraction) * powerOfTwo(field - type.bias);
}

double unitRoundoff(ElementType type) { return powerOfTwo(-type.precision); }

double maxFinite(ElementType type) {
  return decodeFinite(type, maxFiniteBits(type));
}

double minNormal(ElementType type) { return powerOfTwo(minExponent(type)); }

long double ulp(ElementType type, long double x) {
  x = std::abs(x);
  auto close = double(x);
  if (std::isinf(close))
    return std::ldexp(2.0L * unitRoundoff(type), std::ilogb(x));
  // Clearing the fraction is much faster than ilogb() and ldexp(). The
  // conversion to double may have rounded up to the next power.
  auto power =
      std::bit_cast<double>(std::bit_cast<uint64_t>(close) >> 52 << 52);
  if (power == close && close > x)
    power /= 2;
  return std::max(power, minNormal(type)) * (2 * unitRoundoff(type));
}

/// What `type` has in place of the infinity or NaN `x`.
static double nonFiniteIn(ElementType type, double x) {
  if (type.specials == Specials::None)
    return std::isnan(x) ? 0 : std::copysign(maxFinite(type), x);
  return type.specials == Specials::Ieee ? x : NAN;
}

/// roundTo() for the common case of a moderate `x` and a narrow IEEE type, in
/// double arithmetic.
static std::optional<double> roundQuickly(ElementType type, long double x,
                                          Rounding rounding) {
  auto close = double(x);
  auto bits = std::bit_cast<uint64_t>(close);
  double power =
      std::max(std::bit_cast<double>(bits << 1 >> 53 << 52), minNormal(type));
  // Unless `close` is `x`, it may be a tie that `x` is not, or the power of two
  // above.
  bool isDirected = rounding == Rounding::Down || rounding == Rounding::Up;
  if (type.width == 64 || type.specials != Specials::Ieee ||
      power >= powerOfTwo(type.bias) || rounding == Rounding::NearestAway ||
      (close != x && (!isDirected || bits << 12 == 0)))
    return std::nullopt;
  double gap = 2 * power * unitRoundoff(type), shift = gap * 0x1.8p52;
  double near = (close + shift) - shift;
  if (rounding == Rounding::Down && near > x)
    near -= gap;
  if (rounding == Rounding::Up && near < x)
    near += gap;
  return std::copysign(near, close);
}

double roundTo(ElementType type, long double x, Rounding rounding) {
  if (rounding == Rounding::Nearest && type.width >= 32)
    return type.width == 64 ? double(x) : float(x);
  if (!std::isfinite(x))
    return nonFiniteIn(type, double(x));
  if (type.isPowerOfTwo() && x < minNormal(type))
    return x < 0 ? NAN : minNormal(type);
  if (rounding == Rounding::TowardZero)
    rounding = x > 0 ? Rounding::Down : Rounding::Up;

  if (std::optional<double> rounded = roundQuickly(type, x, rounding))
    return *rounded;
  long double gap = ulp(type, x);
  long double steps = x / gap;
  // This rounds to an integer, and is many times faster than floorl().
  long double whole = (steps + 0x1.8p63L) - 0x1.8p63L;
  if (rounding == Rounding::NearestAway)
    whole = std::round(steps);
  else if (rounding == Rounding::Down && whole > steps)
    --whole;
  else if (rounding == Rounding::Up && whole < steps)
    ++whole;
  long double rounded = std::copysign(gap * whole, x);
  if (rounded == 0 && type.specials == Specials::NaNForNegativeZero)
    return 0;
  if (std::abs(rounded) <= maxFinite(type))
    return double(rounded);
  double sign = x > 0 ? 1 : -1;
  bool inward = rounding == (x > 0 ? Rounding::Down : Rounding::Up);
  return inward ? sign * maxFinite(type) : nonFiniteIn(type, sign * INFINITY);
}

bool isValueOf(ElementType type, double x) {
  return std::isnan(x) ? type.specials != Specials::None
                       : std::bit_cast<uint64_t>(roundTo(type, x)) ==
                             std::bit_cast<uint64_t>(x);
}

uint64_t encodeFloat(ElementType type, double x) {
  int fractionBits = type.precision - 1;
  uint64_t pastFinite = maxFiniteBits(type) + 1;
  if (std::isnan(x))
    return type.specials == Specials::Ieee
               ? pastFinite | uint64_t(1) << (fractionBits - 1)
               : pastFinite;
  uint64_t sign = std::signbit(x) ? signBit(type) : 0;
  if (std::isinf(x))
    return sign | pastFinite;
  int exponent = std::ilogb(std::max(std::abs(x), minNormal(type)));
  if (type.isPowerOfTwo())
    return exponent + type.bias;
  // A normal number's implicit bit carries into the exponent field.
  auto significand = uint64_t(std::ldexp(std::abs(x), fractionBits - exponent));
  return sign | ((uint64_t(exponent - minExponent(type)) << fractionBits) +
                 significand);
}

double decodeFloat(ElementType type, uint64_t bits) {
  bits &= type.maxUnsigned();
  if (type.specials == Specials::NaNForNegativeZero && bits == signBit(type))
    return NAN;
  uint64_t rest = bits & ~signBit(type), finite = maxFiniteBits(type);
  double magnitude = rest <= finite ? decodeFinite(type, rest)
                     : rest == finite + 1 && type.specials == Specials::Ieee
                         ? INFINITY
                         : NAN;
  return bits & signBit(type) ? -magnitude : magnitude;
}

bool isSignalling(ElementType type, uint64_t bits) {
  return type.isFloat() && type.specials == Specials::Ieee &&
         !(bits >> (type.precision - 2) & 1) &&
         std::isnan(decodeFloat(type, bits));
}

bool totalLess(long double a, long double b) {
  return a < b || (a == b && std::signbit(a) && !std::signbit(b));
}

} // namespace misfold
