//===- Float.h - IEEE 754 formats and rounding ----------------------------===//
//
// A float of any format is held as the `double` of the same value.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_IR_VALUES_FLOAT_H
#define MISFOLD_IR_VALUES_FLOAT_H

#include "ir/values/ElementType.h"

namespace misfold {

enum class Rounding : uint8_t { Nearest, NearestAway, Down, Up, TowardZero };

/// Rounds `x` once, to a value of `type`. `Nearest` takes a tie to even.
double roundTo(ElementType type, long double x,
               Rounding rounding = Rounding::Nearest);

/// The gap between neighbouring values of `type` around the finite `x`.
long double ulp(ElementType type, long double x);

/// The largest relative error of one rounding: 2^-precision.
double unitRoundoff(ElementType type);
double maxFinite(ElementType type);
double minNormal(ElementType type);

/// The bit pattern of `x`, a value of `type`. A NaN becomes a quiet one.
uint64_t encodeFloat(ElementType type, double x);
double decodeFloat(ElementType type, uint64_t bits);

/// Whether `bits` is a signalling NaN. Library functions treat one unlike other
/// NaNs, and an Element cannot hold the difference.
bool isSignalling(ElementType type, uint64_t bits);

/// `a < b`, with -0 below +0.
bool totalLess(long double a, long double b);

} // namespace misfold

#endif // MISFOLD_IR_VALUES_FLOAT_H
