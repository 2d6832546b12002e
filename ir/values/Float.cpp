//===- Float.cpp - IEEE 754 formats and rounding --------------------------===//

#include "ir/values/Float.h"

#include <algorithm>
#include <cmath>

namespace misfold {

static int maxExponent(ElementType type) {
  return (1 << (type.width - type.precision - 1)) - 1;
}

static int minExponent(ElementType type) { return 1 - maxExponent(type); }

double unitRoundoff(ElementType type) {
  return std::ldexp(1.0, -type.precision);
}

double maxFinite(ElementType type) {
  return std::ldexp(2 - 2 * unitRoundoff(type), maxExponent(type));
}

double minNormal(ElementType type) {
  return std::ldexp(1.0, minExponent(type));
}

long double ulp(ElementType type, long double x) {
  int exponent =
      std::max(x == 0 ? minExponent(type) : std::ilogb(x), minExponent(type));
  return std::ldexp(1.0L, exponent - type.precision + 1);
}

double roundTo(ElementType type, long double x, Rounding rounding) {
  if (x == 0 || !std::isfinite(x) ||
      (rounding == Rounding::Nearest && type.width == 64))
    return double(x);
  if (rounding == Rounding::Nearest && type.width == 32)
    return float(x);

  if (rounding == Rounding::TowardZero)
    rounding = x > 0 ? Rounding::Down : Rounding::Up;
  long double gap = ulp(type, x);
  long double steps = x / gap;
  long double rounded =
      gap * (rounding == Rounding::Nearest       ? std::rint(steps)
             : rounding == Rounding::NearestAway ? std::round(steps)
             : rounding == Rounding::Down        ? std::floor(steps)
                                                 : std::ceil(steps));
  if (std::abs(rounded) <= maxFinite(type))
    return double(rounded);
  bool inward = rounding == (x > 0 ? Rounding::Down : Rounding::Up);
  return std::copysign(inward ? maxFinite(type) : INFINITY, x > 0 ? 1.0 : -1.0);
}

uint64_t encodeFloat(ElementType type, double x) {
  int fractionBits = type.precision - 1;
  uint64_t infinity = uint64_t(2 * maxExponent(type) + 1) << fractionBits;
  if (std::isnan(x))
    return infinity | uint64_t(1) << (fractionBits - 1);
  uint64_t sign = uint64_t(std::signbit(x)) << (type.width - 1);
  if (std::isinf(x))
    return sign | infinity;
  // A normal number's implicit bit carries into the exponent field.
  int exponent = std::ilogb(std::max(std::abs(x), minNormal(type)));
  auto significand = uint64_t(std::ldexp(std::abs(x), fractionBits - exponent));
  return sign | ((uint64_t(exponent - minExponent(type)) << fractionBits) +
                 significand);
}

double decodeFloat(ElementType type, uint64_t bits) {
  int fractionBits = type.precision - 1;
  uint64_t implicitBit = uint64_t(1) << fractionBits;
  uint64_t fraction = bits & (implicitBit - 1);
  int allOnes = 2 * maxExponent(type) + 1;
  int field = int(bits >> fractionBits) & allOnes;
  double magnitude = 0;
  if (field == allOnes)
    magnitude = fraction ? NAN : INFINITY;
  else
    magnitude =
        std::ldexp(double(field ? fraction | implicitBit : fraction),
                   std::max(field, 1) - maxExponent(type) - fractionBits);
  return (bits >> (type.width - 1) & 1) ? -magnitude : magnitude;
}

bool isSignalling(ElementType type, uint64_t bits) {
  return type.isFloat() && !(bits >> (type.precision - 2) & 1) &&
         std::isnan(decodeFloat(type, bits));
}

bool totalLess(long double a, long double b) {
  return a < b || (a == b && std::signbit(a) && !std::signbit(b));
}

} // namespace misfold
