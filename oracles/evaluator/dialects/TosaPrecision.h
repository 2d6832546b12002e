//===- TosaPrecision.h - The float results that TOSA accepts --------------===//
//
// The TOSA specification states an op's precision as a maximum distance from a
// reference result computed in f64. These functions turn that into an Element.
// In concrete mode (no profile) they just round the reference to nearest.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSAPRECISION_H
#define MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSAPRECISION_H

#include "oracles/evaluator/OpTable.h"

namespace misfold {

/// Arithmetic in the result type of `op`, with the profile extended by what
/// TOSA allows: subnormals may be flushed, and a result that feeds another TOSA
/// computation may be kept in a wider format.
FloatArithmetic tosaArithmetic(Machine &m, Operation *op);

/// The f64 arithmetic in which to compute the reference for a result of `real`.
FloatArithmetic referenceArithmetic(const FloatArithmetic &real);

/// Widens the operand `x` to include zero if it may be subnormal, since TOSA
/// lets implementations flush it. Does nothing in concrete mode.
Element flushed(const Machine &m, ElementType type, const Element &x);

/// Widens an exact zero to [-0, +0], since the specification's precision checks
/// ignore the sign of zero. Does nothing in concrete mode.
Element withEitherZero(const FloatArithmetic &real, const Element &x);

/// The smallest interval that holds the floats `a` and `b`.
Element hull(const Element &a, const Element &b);

/// The gap between 1 and the next float of `type`.
long double epsilon(ElementType type);

/// The larger of `magnitude` and the smallest normal float. The specification's
/// relative bounds stop shrinking below that.
long double atLeastNormal(ElementType type, long double magnitude);

/// The largest magnitude in `array`; infinity if any element may be non-finite.
double largestMagnitude(Machine &m, const Array &array);

/// All floats within `error` of a reference that lies between `low` and `high`.
Element within(const FloatArithmetic &real, long double low, long double high,
               long double error);

/// All floats within half an ulp of the reference, so that a tie may round
/// either way. A reference that is representable in the type stays exact.
Element withinHalfUlp(const FloatArithmetic &real, long double low,
                      long double high);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSAPRECISION_H
