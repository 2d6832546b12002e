//===- Links.h - The building blocks of random expressions ----------------===//
//
// An Expression is a chain of links. Each link takes the value computed so far
// and emits one or a few ops that give the next value.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_TENSOR_LINKS_H
#define MISFOLD_GENERATORS_DIALECTS_TENSOR_LINKS_H

#include "generators/engine/Expression.h"
#include "ir/case/Constants.h"

namespace misfold {

/// A row in a table of links.
struct Link {
  /// Whether the link accepts a value of this type.
  bool (*applies)(Value);
  unsigned weight;
  Value (*emit)(Expression &, Value);
};

/// The links that emit one op, plus any ops that keep its operands valid, such
/// as making a divisor non-zero.
ArrayRef<Link> singleOps();
/// The links that emit a few related ops, such as (x + 3) - 5. Folders match
/// these sequences, which independently drawn ops would almost never form.
ArrayRef<Link> idioms();

//===-- Predicates for Link::applies --------------------------------------===//

inline ElementType kindOf(Value x) { return *elementTypeOf(x.getType()); }

inline bool isAny(Value) { return true; }
inline bool isFloat(Value x) { return kindOf(x).isFloat(); }
inline bool isIntegral(Value x) { return !isFloat(x); }
inline bool isNumeric(Value x) { return isIntegral(x) && kindOf(x).width > 1; }
inline bool isInteger(Value x) { return isIntegral(x) && !kindOf(x).isIndex(); }
/// Whether `x` is 16, 32 or 64 bits wide and no index, so that it can be
/// bitcast between integer and float.
inline bool canBitcast(Value x) {
  return kindOf(x).width >= 16 && !kindOf(x).isIndex();
}

//===-- Helpers for writing links -----------------------------------------===//

/// The type of `value`, a scalar or a tensor, with the element type `element`.
Type withElement(Value value, Type element);
/// Records that the results of the elementwise `op` have the sizes of its last
/// operand, if that is a tensor. Returns `op`.
Operation *recordResultSizes(Program &p, Operation *op);
/// Emits the op `name` on `a` and `b`, sometimes with the operands swapped.
Value eitherWay(Program &p, StringRef name, Value a, Value b);
/// Converts `x` to the element type `type` without ever giving poison: a float
/// is clamped before it is converted to an integer.
Value castSafely(Expression &e, Value x, Type type);
/// A type that `type` can be bitcast to: a different type of the same width, or
/// `type` itself if it is narrower than 16 bits.
ElementType drawSameWidth(Choices &draw, ElementType type);

/// A constant of the type of `like`, with the given `value`.
Value number(Expression &e, Value like, double value);
/// A random constant of the type of `like`.
Value someConstant(Expression &e, Value like);

/// With a probability of `percent` in 100, sets overflow, `exact` or fastmath
/// flags on the op that defines `result`. If the flags cause poison on the
/// case's inputs, Program::attempt() rolls the rule back.
Value withFlags(Program &p, Value result, unsigned percent = 8);

/// Emits a random binary op whose result has the type of `x` and `y`.
Value anyBinary(Expression &e, Value x, Value y);
/// Emits a comparison of `x` and `y` with a random predicate.
Value compared(Program &p, Value x, Value y);
Value selectEitherWay(Program &p, Value condition, Value x, Value y);
Value bitcast(Expression &e, Value x);
/// Clamps, masks or truncates the integer `x`, so that integer range analysis
/// can infer a range for the result.
Value bounded(Expression &e, Value x);

} // namespace misfold

#endif // MISFOLD_GENERATORS_DIALECTS_TENSOR_LINKS_H
