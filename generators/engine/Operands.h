//===- Operands.h - Where a rule gets its operands ------------------------===//
//
// An operand is an earlier value, or a new one: an argument, a constant or a
// splat. Folds see only the last two.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_ENGINE_OPERANDS_H
#define MISFOLD_GENERATORS_ENGINE_OPERANDS_H

#include "generators/engine/Program.h"

namespace misfold {

inline constexpr size_t maxRank = 5;

//===-- Types and sizes ---------------------------------------------------===//

/// Any element type, each about as likely as it is common.
ElementType drawAnyElementType(Choices &draw);
/// Most often the case's own.
Type drawElementType(Program &p);
Type drawFloatType(Program &p);

bool drawDynamic(Program &p);
Dim drawDim(Program &p);
/// A shape of a rank in the range, with few enough elements to be quick.
Dims drawDims(Program &p, size_t leastRank = 0, size_t mostRank = maxRank);
/// The same sizes, some of them hidden or revealed.
Dims vary(Program &p, Dims dims);

//===-- Indices -----------------------------------------------------------===//

Value constantIndex(Program &p, int64_t number);
/// An SSA value that is `number`: a constant, an argument, a `tensor.dim`, or
/// arithmetic on these.
Value indexValue(Program &p, int64_t number);
/// The number that `index` is in every input set, if that is known.
std::optional<int64_t> knownIndex(Program &p, mlir::OpFoldResult index);
/// An attribute if `dim` is static, and else an SSA value.
mlir::OpFoldResult mixed(Program &p, Dim dim);
SmallVector<mlir::OpFoldResult> mixed(Program &p, ArrayRef<Dim> dims);
SmallVector<Value> dynamicSizes(Program &p, ArrayRef<Dim> dims);

//===-- Scalars -----------------------------------------------------------===//

/// A constant, which in a region may be defined inside or outside it.
Value constant(Program &p, Type type, const Element &element);
Value constant(Program &p, Type type, double value);
/// An earlier scalar of `type`, or a new one.
Value scalarOperand(Program &p, Type type);

//===-- Tensors -----------------------------------------------------------===//

/// A new tensor, whose elements come from `filler`.
Value freshTensor(Program &p, const Dims &dims, Type element,
                  const Filler &filler = anyData);
/// An earlier tensor with these sizes and elements, or a new one.
Value tensorOperand(Program &p, const Dims &dims, Type element);
/// A tensor whose elements will all be overwritten: most often an empty one.
Value destination(Program &p, const Dims &dims, Type element);

struct Wanted {
  size_t leastRank = 0;
  size_t mostRank = maxRank;
  bool notEmpty = false;
  bool floats = false;
};
/// The tensor that a rule works on: most often the last one that fits.
Value subject(Program &p, const Wanted &wanted = {});

} // namespace misfold

#endif // MISFOLD_GENERATORS_ENGINE_OPERANDS_H
