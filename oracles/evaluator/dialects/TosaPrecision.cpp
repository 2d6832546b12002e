//===- TosaPrecision.cpp - The float results that TOSA accepts ------------===//

#include "oracles/evaluator/dialects/TosaPrecision.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace misfold {

static bool onlyMovesElements(Operation *op) {
  return isa<tosa::ConcatOp, tosa::GatherOp, tosa::IdentityOp, tosa::PadOp,
             tosa::ReshapeOp, tosa::ReverseOp, tosa::ScatterOp, tosa::SliceOp,
             tosa::TileOp, tosa::TransposeOp, tensor::CastOp>(op);
}

/// Whether the result of `op` is an operand of another TOSA computation,
/// directly or through ops that only move elements.
static bool feedsComputation(Operation *op) {
  llvm::SmallSetVector<Operation *, 8> holders;
  holders.insert(op);
  for (size_t i = 0; i < holders.size(); ++i) {
    for (Operation *user : holders[i]->getUsers()) {
      if (onlyMovesElements(user))
        holders.insert(user);
      else if (user->getDialect() == op->getDialect())
        return true;
    }
  }
  return false;
}

FloatArithmetic tosaArithmetic(Machine &m, Operation *op) {
  ElementType type = m.elementType(op->getResult(0).getType());
  std::optional<Profile> profile = m.profile();
  if (profile && type.isFloat()) {
    profile->flushDenormals = true;
    profile->excessPrecision |=
        (profile->contraction && isa<tosa::MulOp>(op)) || feedsComputation(op);
  }
  return {type, profile};
}

FloatArithmetic referenceArithmetic(const FloatArithmetic &real) {
  bool isWide = real.profile() && real.profile()->excessPrecision;
  return {ElementType::f64(), Profile{.excessPrecision = isWide}};
}

Element flushed(const Machine &m, ElementType type, const Element &x) {
  if (!m.profile() || !type.isFloat())
    return x;
  return FloatArithmetic(type, Profile{.flushDenormals = true}).flush(x);
}

Element withEitherZero(const FloatArithmetic &real, const Element &x) {
  // Element::between() already includes both zeros in any interval that reaches
  // zero.
  bool isZero = x.isExact() && x.low() == 0;
  return real.profile() && isZero ? Element::between(-0.0, 0.0) : x;
}

Element hull(const Element &a, const Element &b) {
  if (std::optional<Element> unknown = propagateUnknown({a, b}))
    return *unknown;
  if (std::isnan(a.low()) != std::isnan(b.low()))
    return Element::unknown();
  return Element::between(std::min(a.low(), b.low(), totalLess),
                          std::max(a.high(), b.high(), totalLess));
}

long double epsilon(ElementType type) { return 2 * unitRoundoff(type); }

long double atLeastNormal(ElementType type, long double magnitude) {
  return std::max<long double>(magnitude, minNormal(type));
}

double largestMagnitude(Machine &m, const Array &array) {
  double largest = 0;
  m.forEachPoint(array.sizes, [&](Indices point) {
    Element x = m.load(array, point);
    bool isFinite = x.isKnown() && std::isfinite(x.low());
    largest = std::max(largest, isFinite ? x.magnitude() : INFINITY);
  });
  return largest;
}

Element within(const FloatArithmetic &real, long double low, long double high,
               long double error) {
  if (!real.profile() || std::isnan(low))
    return real.round(low, high);
  if (!std::isfinite(error))
    return Element::unknown();
  if (std::isinf(low) || std::isinf(high))
    return Element::between(double(low), double(high));

  low -= error;
  high += error;
  ElementType type = real.type();
  bool isWide = real.profile()->excessPrecision;
  // A range that extends past the largest finite float allows an infinity, so
  // the result is unknown. Infinity is required only if the whole range is past
  // it, and the result cannot be kept in a wider format.
  if (double most = maxFinite(type); high > most || low < -most) {
    if (isWide || (low <= most && high >= -most))
      return Element::unknown();
    return Element::real(low > 0 ? INFINITY : -INFINITY);
  }

  if (std::abs(low) < minNormal(type))
    low = std::min(low, 0.0L);
  if (std::abs(high) < minNormal(type))
    high = std::max(high, 0.0L);
  // A result of this type must lie inside the range, so round the ends inwards.
  // If it may be kept in a wider format, round outwards instead.
  return withEitherZero(
      real, Element::between(
                roundTo(type, low, isWide ? Rounding::Down : Rounding::Up),
                roundTo(type, high, isWide ? Rounding::Up : Rounding::Down)));
}

Element withinHalfUlp(const FloatArithmetic &real, long double low,
                      long double high) {
  auto margin = [&](long double x) {
    bool isRounded = real.profile() && !real.profile()->excessPrecision &&
                     std::isfinite(x) && roundTo(real.type(), x) != x;
    return isRounded ? ulp(real.type(), x) / 2 : 0;
  };
  return within(real, low - margin(low), high + margin(high), 0);
}

} // namespace misfold
