//===- Operands.h - What the tosa rules build from ------------------------===//
//
// An op gets only the element types that the TOSA specification gives it, with
// its extensions for i16, i64 and bf16.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_TOSA_OPERANDS_H
#define MISFOLD_GENERATORS_DIALECTS_TOSA_OPERANDS_H

#include "generators/engine/Builders.h"

namespace misfold::tosa_rules {

/// A set of element types.
using Types = unsigned;
inline constexpr Types i1 = 1, i8 = 2, i16 = 4, i32 = 8, i64 = 16, f32 = 32,
                       f16 = 64, bf16 = 128;
inline constexpr Types floats = f32 | f16 | bf16,
                       integers = i8 | i16 | i32 | i64,
                       wide = i32 | i64 | floats, any = i1 | integers | floats;

/// The set of `element` alone; empty if TOSA has no such type.
Types setOf(Type element);
/// Most often the case's own.
Type drawType(Program &p, Types types);
/// What `tosa.cast` can make of `element`.
Types castTargets(Type element);

/// Any data, but no integer so large that a sum overflows, which is undefined.
Element summable(ElementType type, Flavour flavour, int64_t position,
                 Random &random);
/// Any data but NaN, which has no cast to an integer.
Element ordered(ElementType type, Flavour flavour, int64_t position,
                Random &random);

using Attributes = SmallVector<mlir::NamedAttribute>;
/// Emits "tosa.`name`", whose result has the sizes of `dims`.
Value emit(Program &p, StringRef name, const Dims &dims, Type element,
           ValueRange operands, const Attributes &attributes = {});

mlir::NamedAttribute axisAttribute(Program &p, int64_t axis);
mlir::NamedAttribute drawNanMode(Program &p);
mlir::NamedAttribute roundingMode(Program &p, bool isDouble);
mlir::NamedAttribute resizeMode(Program &p, bool isBilinear);

Value constantShape(Program &p, const Shape &numbers);
Value constantTensor(Program &p, const Tensor &value);
/// A constant of one element, of rank 1.
Value single(Program &p, Type type, const Element &element);
Value single(Program &p, Type type, double number);
/// Only an i8 may have one other than 0.
int64_t drawZeroPoint(Program &p, Type type);

/// A new tensor, which is a constant with about `constantPercent`. With no
/// `filler` it has any data, and a splat is of a value that folds look for.
Value fresh(Program &p, const Dims &dims, Type element,
            const Filler &filler = {}, unsigned constantPercent = 35);

struct Input {
  Types types = any;
  size_t leastRank = 0;
  size_t mostRank = maxRank;
  /// For a new one.
  Filler filler = {};
};
/// The tensor that a rule works on: most often the last one that fits.
Value input(Program &p, const Input &wanted = {});

Value reshaped(Program &p, Value tensor, const Shape &sizes);
Value permuted(Program &p, Value tensor, const Shape &permutation);
/// `padding` has the amounts before and after each dimension.
Value padded(Program &p, Value tensor, const Shape &padding, Value filler);
/// The permutation of the last `tosa.transpose` of `rank`, or else any.
Shape latestPermutation(Program &p, size_t rank);

} // namespace misfold::tosa_rules

#endif // MISFOLD_GENERATORS_DIALECTS_TOSA_OPERANDS_H
