//===- Vectors.h - What the rules on vectors share ------------------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_VECTOR_VECTORS_H
#define MISFOLD_GENERATORS_DIALECTS_VECTOR_VECTORS_H

#include "generators/engine/Expression.h"
#include "ir/case/Constants.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace misfold::vectors {

using mlir::VectorType;

inline constexpr size_t maxVectorRank = 4;
/// An op that makes a vector larger is left out above this.
inline constexpr int64_t maxLanes = 96;

//===-- Types -------------------------------------------------------------===//

inline VectorType vectorTypeOf(Value vector) {
  return llvm::cast<VectorType>(vector.getType());
}
inline Shape shapeOf(Value vector) {
  return vectorTypeOf(vector).getShape().vec();
}
inline VectorType withLanes(Value like, const Shape &shape) {
  return VectorType::get(shape, elementOf(like));
}

/// The size of one dimension, which is often 1.
int64_t drawLaneCount(Program &p);
Shape drawShape(Program &p, size_t leastRank = 0,
                size_t mostRank = maxVectorRank);
/// Another shape with as many lanes.
Shape drawReshape(Program &p, Shape shape);

//===-- Operands and results ----------------------------------------------===//

/// `number`, as a constant or hidden, as the case leans.
Value offsetValue(Program &p, int64_t number);

/// A constant whose lanes are the same.
Value splat(Program &p, VectorType type, const Element &element);
/// A new vector: read from a tensor, a constant, or a few ops on such.
Value freshVector(Program &p, VectorType type, const Filler &filler = anyData);
/// An earlier vector of `type`, or a new one.
Value vectorOperand(Program &p, VectorType type);
/// The same; but a scalar, if `shape` is empty.
Value lanesOperand(Program &p, const Shape &shape, Type element);
/// A vector of the type of `vector`. Patterns look for two operands that were
/// made the same way, so it often is.
Value siblingOf(Program &p, Value vector);
/// The vector that a rule works on: most often the last one that fits.
Value vectorSubject(Program &p, const Wanted &wanted = {});

/// A tensor for vectors to be moved to and from.
Value memorySubject(Program &p, size_t leastRank = 0);
/// `vector`, or for most of i1 the same as i8. LLVM packs the bits of a vector
/// and not those of an array, and that one bug would hide all others.
Value storable(Program &p, Value vector);

/// Offers a vector or a scalar.
void offerLanes(Program &p, Value value);

//===-- Masks -------------------------------------------------------------===//

Value freshMask(Program &p, const Shape &shape);
/// An earlier mask of `shape`, or a new one.
Value maskOperand(Program &p, const Shape &shape);
/// A mask with `percent`, and else null.
Value optionalMask(Program &p, const Shape &shape, unsigned percent);
/// Puts `op` into a `vector.mask`, unless `mask` is null. Returns the result of
/// the outer op, if it has one.
Value underMask(Program &p, Value mask, Operation *op);

//===-- Arithmetic --------------------------------------------------------===//

/// `vector` with elements of `type`, which is a float if it has floats.
Value convertLanes(Program &p, Value vector, Type type,
                   bool asUnsigned = false);
/// Some binary op that is defined on all vectors or scalars.
Value combineLanes(Program &p, Value a, Value b);

//===-- Memory ------------------------------------------------------------===//

/// Gives the vector that is to be stored.
using Source = function_ref<Value(VectorType)>;

/// A load, masked load, expanding load or gather from the buffer `base`.
Value someLoad(Program &p, Value base);
void someStore(Program &p, Value base, Source source);

} // namespace misfold::vectors

#endif // MISFOLD_GENERATORS_DIALECTS_VECTOR_VECTORS_H
