//===- Float.h - IEEE 754 formats and rounding ----------------------------===//
//
// A value of any float type is stored as a `double`,
// which represents all of them exactly.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_IR_VALUES_FLOAT_H
#define MISFOLD_IR_VALUES_FLOAT_H

#include "ir/values/ElementType.h"

namespace misfold {

enum class Rounding : uint8_t { Nearest, NearestAway, Down, Up, TowardZero };

/// Rounds `x` to a value of `type`, with no intermediate rounding. `Nearest`
/// breaks ties to even. If the type has no infinity, an overflow gives a NaN,
/// or the largest value if the type has no NaN either.
double roundTo(ElementType type, long double x,
               Rounding rounding = Rounding::Nearest);

/// The gap between neighbouring values of `type` around the finite `x`.
long double ulp(ElementType type, long double x);

/// The largest relative error of one rounding: 2^-precision.
double unitRoundoff(ElementType type);
double maxFinite(ElementType type);
double minNormal(ElementType type);

/// Whether `x` is a value of `type`.
bool isValueOf(ElementType type, double x);

/// The bit pattern of `x`, which must be representable in `type`. Every NaN is
/// encoded as the canonical quiet NaN.
uint64_t encodeFloat(ElementType type, double x);
double decodeFloat(ElementType type, uint64_t bits);

/// Whether `bits` is a signalling NaN. Math libraries may treat those
/// differently from quiet NaNs, and an Element cannot represent the difference.
bool isSignalling(ElementType type, uint64_t bits);

/// `a < b`, with -0 below +0.
bool totalLess(long double a, long double b);

} // namespace misfold

#endif // MISFOLD_IR_VALUES_FLOAT_H
