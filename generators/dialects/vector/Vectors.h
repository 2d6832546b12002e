//===- Vectors.h - Types, operands and masks for the vector rules ---------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_VECTOR_VECTORS_H
#define MISFOLD_GENERATORS_DIALECTS_VECTOR_VECTORS_H

#include "generators/engine/Expression.h"
#include "ir/case/Constants.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace misfold::vectors {

using mlir::VectorType;

inline constexpr size_t maxVectorRank = 4;
/// Rules limit how much they grow a vector so as to stay near this many lanes,
/// and take no larger vector as their main operand.
inline constexpr int64_t maxLanes = 96;

//===-- Types -------------------------------------------------------------===//

inline VectorType vectorTypeOf(Value vector) {
  return llvm::cast<VectorType>(vector.getType());
}
inline Shape shapeOf(Value vector) {
  return vectorTypeOf(vector).getShape().vec();
}
/// The vector type of `shape` with the element type of `like`.
inline VectorType withLanes(Value like, const Shape &shape) {
  return VectorType::get(shape, elementOf(like));
}

/// A size for one vector dimension. Small sizes, including 1, are common.
int64_t drawLaneCount(Program &p);
Shape drawShape(Program &p, size_t leastRank = 0,
                size_t mostRank = maxVectorRank);
/// A random shape with as many lanes as `shape`, for a `vector.shape_cast`.
Shape drawReshape(Program &p, Shape shape);

//===-- Operands and results ----------------------------------------------===//

/// An index equal to `number`: a constant, or as often as the case has dynamic
/// sizes, a value that the compiler may not know.
Value offsetValue(Program &p, int64_t number);

/// An `arith.constant` with `element` in every lane.
Value splat(Program &p, VectorType type, const Element &element);
/// A new vector: a read of a new tensor argument, a constant, or a layout op
/// (transpose, broadcast, ...) on one of these.
Value freshVector(Program &p, VectorType type, const Filler &filler = anyData);
/// An earlier vector of `type`, or a new one.
Value vectorOperand(Program &p, VectorType type);
/// Like vectorOperand(), but gives a scalar if `shape` is empty.
Value lanesOperand(Program &p, const Shape &shape, Type element);
/// Another vector of the same type as `vector`. If a unary op produced
/// `vector`, this is often the same op on a new operand, because patterns match
/// pairs such as add(broadcast(a), broadcast(b)).
Value siblingOf(Program &p, Value vector);
/// The main operand for a vector rule: usually the most recent vector that
/// satisfies `wanted`, or a read of a recent unused tensor; otherwise an older
/// or a new vector.
Value mainVector(Program &p, const OperandNeeds &wanted = {});

/// A non-empty tensor for a rule to read vectors from or write them to.
Value mainMemoryTensor(Program &p, size_t leastRank = 0);
/// Returns `vector`, but almost always extends i1 elements to i8. LLVM stores a
/// vector of i1 as packed bits and an array of i1 as bytes, so such stores are
/// miscompiled, and that one known bug would hide all others.
Value storable(Program &p, Value vector);

/// Offers a vector or a scalar to later rules. If a vector becomes a result of
/// the function, it is returned as a tensor.
void offerLanes(Program &p, Value value);

//===-- Masks -------------------------------------------------------------===//

Value freshMask(Program &p, const Shape &shape);
/// An earlier mask of `shape`, or a new one.
Value maskOperand(Program &p, const Shape &shape);
/// A mask with a probability of `percent` in 100, and otherwise null. Always
/// null for rank 0.
Value optionalMask(Program &p, const Shape &shape, unsigned percent);
/// Wraps `op` in a `vector.mask`, unless `mask` is null. Returns the first
/// result of the outermost op, or null if it has none.
Value underMask(Program &p, Value mask, Operation *op);

//===-- Arithmetic --------------------------------------------------------===//

/// Converts the elements of `vector` to `type`. Float to integer is not
/// supported.
Value convertLanes(Program &p, Value vector, Type type,
                   bool asUnsigned = false);
/// Emits a random binary op, defined for all values, on two vectors or two
/// scalars.
Value combineLanes(Program &p, Value a, Value b);

//===-- Memory ------------------------------------------------------------===//

/// Supplies the vector to store, once the store has chosen its type.
using Source = function_ref<Value(VectorType)>;

/// Emits a `vector.load`, `maskedload`, `expandload` or `gather` from the
/// memref `base`.
Value someLoad(Program &p, Value base);
/// Emits a `vector.store`, `maskedstore`, `compressstore` or `scatter` to the
/// memref `base`.
void someStore(Program &p, Value base, Source source);

} // namespace misfold::vectors

#endif // MISFOLD_GENERATORS_DIALECTS_VECTOR_VECTORS_H
