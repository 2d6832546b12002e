//===- Links.h - What an Expression is chained from -----------------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_TENSOR_LINKS_H
#define MISFOLD_GENERATORS_DIALECTS_TENSOR_LINKS_H

#include "generators/engine/Expression.h"
#include "ir/case/Constants.h"

namespace misfold {

/// Takes the value that a chain has come to, and gives the next.
struct Link {
  bool (*applies)(Value);
  unsigned weight;
  Value (*emit)(Expression &, Value);
};

/// Links of one op, with whatever keeps that op defined.
ArrayRef<Link> singleOps();
/// Links of a few ops that have something in common. Folds look for these, and
/// independent draws would hardly ever make one.
ArrayRef<Link> idioms();

//===-- What a link applies to --------------------------------------------===//

inline ElementType kindOf(Value x) { return *elementTypeOf(x.getType()); }

inline bool isAny(Value) { return true; }
inline bool isFloat(Value x) { return kindOf(x).isFloat(); }
inline bool isIntegral(Value x) { return !isFloat(x); }
inline bool isNumeric(Value x) { return isIntegral(x) && kindOf(x).width > 1; }
inline bool isInteger(Value x) { return isIntegral(x) && !kindOf(x).isIndex(); }
/// Whether there are both integers and floats of its width.
inline bool hasTwin(Value x) {
  return kindOf(x).width >= 16 && !kindOf(x).isIndex();
}

//===-- The parts of links ------------------------------------------------===//

/// The type of `value` with its elements replaced.
Type withElement(Value value, Type element);
/// Notes the sizes of the results of an elementwise `op`.
Operation *sized(Program &p, Operation *op);
/// Emits `name` on `a` and `b`, most often in that order.
Value eitherWay(Program &p, StringRef name, Value a, Value b);
/// A conversion that is never poison: a float is clamped on its way to an
/// integer.
Value castSafely(Expression &e, Value x, Type type);
/// A type of the same width; another one if there is any.
ElementType drawSameWidth(Choices &draw, ElementType type);

/// Constants of the type of `like`.
Value number(Expression &e, Value like, double value);
Value someConstant(Expression &e, Value like);

/// With a chance of `percent`, gives the op of `result` overflow, exactness or
/// fastmath flags. Where they make poison, the rule is taken back.
Value withFlags(Program &p, Value result, unsigned percent = 8);

/// Any op that takes two values of a type to a third.
Value anyBinary(Expression &e, Value x, Value y);
Value compared(Program &p, Value x, Value y);
Value selectEitherWay(Program &p, Value condition, Value x, Value y);
Value bitcast(Expression &e, Value x);
/// The integer `x`, brought into a range that an analysis can see.
Value bounded(Expression &e, Value x);

} // namespace misfold

#endif // MISFOLD_GENERATORS_DIALECTS_TENSOR_LINKS_H
