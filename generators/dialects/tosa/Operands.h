//===- Operands.h - Types, attributes and operands for the tosa rules -----===//
//
// The rules give each op only the element types that the TOSA specification
// allows for it, including the extensions for i16, i64 and bf16.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_TOSA_OPERANDS_H
#define MISFOLD_GENERATORS_DIALECTS_TOSA_OPERANDS_H

#include "generators/engine/Builders.h"

namespace misfold::tosa_rules {

/// A set of element types, as a bit mask of the constants below.
using Types = unsigned;
inline constexpr Types i1 = 1, i8 = 2, i16 = 4, i32 = 8, i64 = 16, f32 = 32,
                       f16 = 64, bf16 = 128;
inline constexpr Types floats = f32 | f16 | bf16,
                       integers = i8 | i16 | i32 | i64,
                       wide = i32 | i64 | floats, any = i1 | integers | floats;

/// The set that contains only `element`, or the empty set if TOSA lacks that
/// type.
Types setOf(Type element);
/// One of `types`: usually the case's dominant element type, if it is in the
/// set.
Type drawType(Program &p, Types types);
/// The types that `tosa.cast` can convert `element` to.
Types castTargets(Type element);

/// A Filler like anyData, but it scales down large i32 and i64 values so that
/// sums do not overflow, which is undefined in TOSA.
Element summable(ElementType type, Flavour flavour, int64_t position,
                 Random &random);
/// A Filler like anyData, but without NaN, whose cast to an integer is
/// undefined.
Element withoutNaNs(ElementType type, Flavour flavour, int64_t position,
                    Random &random);

using Attributes = SmallVector<mlir::NamedAttribute>;
/// Emits `tosa.<name>` with a result of shape `dims` and element type
/// `element`.
Value emit(Program &p, StringRef name, const Dims &dims, Type element,
           ValueRange operands, const Attributes &attributes = {});

mlir::NamedAttribute axisAttribute(Program &p, int64_t axis);
mlir::NamedAttribute drawNanMode(Program &p);
mlir::NamedAttribute roundingMode(Program &p, bool isDouble);
mlir::NamedAttribute resizeMode(Program &p, bool isBilinear);

Value constantShape(Program &p, const Shape &numbers);
Value constantTensor(Program &p, const Tensor &value);
/// A `tosa.const` of shape [1], as ops take for a zero point or a shift.
Value single(Program &p, Type type, const Element &element);
Value single(Program &p, Type type, double number);
/// A random zero point for `type`. TOSA requires 0 for every type but i8.
int64_t drawZeroPoint(Program &p, Type type);

/// A new tensor: a `tosa.const` with a probability of `constantPercent` in 100,
/// and otherwise one from freshTensor(). Without a `filler` it holds any data,
/// and a splat constant has a value that folders match, such as 0 or 1.
Value fresh(Program &p, const Dims &dims, Type element,
            const Filler &filler = {}, unsigned constantPercent = 35);

/// What a tosa rule requires of its main operand.
struct Input {
  Types types = any;
  size_t leastRank = 0;
  size_t mostRank = maxRank;
  /// The data to use if the operand has to be a new tensor.
  Filler filler = {};
};
/// The main operand for a tosa rule, which is never empty. Usually the most
/// recent tensor that fits `wanted`, if necessary after a cast or a reshape;
/// otherwise an older or a new tensor.
Value input(Program &p, const Input &wanted = {});

Value reshaped(Program &p, Value tensor, const Shape &sizes);
Value permuted(Program &p, Value tensor, const Shape &permutation);
/// Emits a `tosa.pad` with the value `filler`. `padding` has two entries for
/// each dimension: the amounts before and after it.
Value padded(Program &p, Value tensor, const Shape &padding, Value filler);
/// The permutation of the latest `tosa.transpose` if that op has this `rank`,
/// and otherwise a random permutation.
Shape latestPermutation(Program &p, size_t rank);

} // namespace misfold::tosa_rules

#endif // MISFOLD_GENERATORS_DIALECTS_TOSA_OPERANDS_H
