//===- Operands.h - Random types, shapes and operands for rules -----------===//
//
// An operand is either an earlier value of the program or a new one: a function
// argument, a dense constant or a splat. Constants are in the mix because
// folders cannot see the value of an argument.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_ENGINE_OPERANDS_H
#define MISFOLD_GENERATORS_ENGINE_OPERANDS_H

#include "generators/engine/Program.h"

namespace misfold {

inline constexpr size_t maxRank = 5;

//===-- Types and sizes ---------------------------------------------------===//

/// Any element type, weighted towards those that are common in real programs.
ElementType drawAnyElementType(Choices &draw);
/// Usually the case's dominant element type, Style::element.
Type drawElementType(Program &p);
Type drawFloatType(Program &p);

/// Whether to make a size or an offset dynamic, by Style::dynamicPercent.
bool drawDynamic(Program &p);
Dim drawDim(Program &p);
/// A shape with a rank from `leastRank` to `mostRank`, and few enough elements
/// to evaluate quickly.
Dims drawDims(Program &p, size_t leastRank = 0, size_t mostRank = maxRank);
/// Returns `dims` with the same sizes, but sometimes with a new choice of which
/// are dynamic.
Dims varyDynamic(Program &p, Dims dims);

//===-- Indices -----------------------------------------------------------===//

Value constantIndex(Program &p, int64_t number);
/// An index value that equals `number` at run time: a constant, a function
/// argument, a `tensor.dim`, or arithmetic on one of these.
Value indexValue(Program &p, int64_t number);
/// The value of `index`, if it is a constant or is known to be the same in
/// every input set.
std::optional<int64_t> knownIndex(Program &p, mlir::OpFoldResult index);
/// `dim.size` as an operand of a mixed static/dynamic list: an attribute if
/// `dim` is static, and an SSA value if it is dynamic.
mlir::OpFoldResult mixed(Program &p, Dim dim);
SmallVector<mlir::OpFoldResult> mixed(Program &p, ArrayRef<Dim> dims);
/// An index value for each dynamic dimension, as `tensor.empty` takes them.
SmallVector<Value> dynamicSizes(Program &p, ArrayRef<Dim> dims);

//===-- Scalars -----------------------------------------------------------===//

/// Emits a scalar `arith.constant`. Within a region, it is placed at random
/// either in that region or in the function's entry block.
Value constant(Program &p, Type type, const Element &element);
Value constant(Program &p, Type type, double value);
/// An earlier scalar of `type`, or a new constant or function argument.
Value scalarOperand(Program &p, Type type);

//===-- Tensors -----------------------------------------------------------===//

/// A new tensor whose elements come from `filler`: a function argument, a
/// constant, a splat, or a layout op (slice, transpose, ...) on one of these.
Value freshTensor(Program &p, const Dims &dims, Type element,
                  const Filler &filler = anyData);
/// An earlier tensor with these sizes and this element type, or a new one.
Value tensorOperand(Program &p, const Dims &dims, Type element);
/// An init operand for an op that overwrites every element: usually a
/// `tensor.empty`.
Value destination(Program &p, const Dims &dims, Type element);

/// What a rule requires of its main operand.
struct OperandNeeds {
  size_t leastRank = 0;
  size_t mostRank = maxRank;
  /// Requires at least one element.
  bool notEmpty = false;
  /// Requires a float element type.
  bool floats = false;
};
/// The main operand for a rule, from which the rule derives the types of its
/// other operands. Usually the most recent tensor that satisfies `wanted`, so
/// that ops form chains; otherwise an older or a new tensor.
Value mainTensor(Program &p, const OperandNeeds &wanted = {});

} // namespace misfold

#endif // MISFOLD_GENERATORS_ENGINE_OPERANDS_H
