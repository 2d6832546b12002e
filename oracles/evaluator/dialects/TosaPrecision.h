//===- TosaPrecision.h - The float results that TOSA accepts --------------===//
//
// The specification states an op's precision as a distance from a reference
// result in f64. These functions turn such a distance into an Element. Without
// a profile they round the reference to nearest.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSAPRECISION_H
#define MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSAPRECISION_H

#include "oracles/evaluator/OpTable.h"

namespace misfold {

/// Arithmetic in the result type of `op`, with what TOSA adds to the profile:
/// subnormals may be flushed, and a result that another TOSA op computes with
/// may stay in a wider format.
FloatArithmetic tosaArithmetic(Machine &m, Operation *op);

/// The f64 arithmetic that gives the reference for a result of `real`.
FloatArithmetic referenceArithmetic(const FloatArithmetic &real);

/// An operand `x` of `type`, which may be read as zero if it is subnormal.
Element flushed(const Machine &m, ElementType type, const Element &x);

/// `x`, with both zeros if it may be one. The specification's checks of
/// precision do not tell them apart.
Element withEitherZero(const FloatArithmetic &real, const Element &x);

/// The smallest interval that holds the floats `a` and `b`.
Element hull(const Element &a, const Element &b);

/// The gap between 1 and the next float of `type`.
long double epsilon(ElementType type);

/// `magnitude`, raised to the smallest normal float. A relative bound stops
/// shrinking there.
long double atLeastNormal(ElementType type, long double magnitude);

/// The largest magnitude in `array`; infinite if any element is not surely
/// finite.
double largestMagnitude(Machine &m, const Array &array);

/// Any float within `error` of a reference that is from `low` to `high`.
Element within(const FloatArithmetic &real, long double low, long double high,
               long double error);

/// The floats within half an ulp of the reference, so a tie may round either
/// way. A reference that the type holds stays exact.
Element withinHalfUlp(const FloatArithmetic &real, long double low,
                      long double high);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSAPRECISION_H
