//===- Structured.h - Named linalg ops, and indexing maps -----------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_TENSOR_STRUCTURED_H
#define MISFOLD_GENERATORS_DIALECTS_TENSOR_STRUCTURED_H

#include "generators/engine/Builders.h"

namespace misfold {

/// Emits the named op, such as "matvec", with the region that MLIR gives it.
Value emitStructured(Program &p, StringRef name, ValueRange inputs, Value init,
                     ArrayRef<mlir::NamedAttribute> attributes = {});

/// The attribute that gives the operands these of `loopCount` loops.
mlir::NamedAttribute indexingMaps(Program &p, size_t loopCount,
                                  ArrayRef<Shape> loops);

/// A subject that a named op can compute on: it has no arithmetic on index.
Value numericSubject(Program &p, const Wanted &wanted = {});
/// What a reduction starts from: often a fill of zero.
Value accumulator(Program &p, const Dims &dims, Type element);

/// Offers `result`, of a named op that was just built. Or replaces that op by a
/// `linalg.generic` that is the same, or just misses being so.
void offerOrImitate(Program &p, Value result);

/// An index into one dimension of an operand.
struct Subscript {
  mlir::AffineExpr expr;
  /// The least size that the dimension must have.
  int64_t extent;
};

/// Arithmetic on `loop`, and perhaps on another of `loops`. None may be empty.
Subscript drawSubscript(Program &p, const Dims &loops, int64_t loop);

/// Whether `map` has the plain `loop` as a result, and so gives it a size.
inline bool givesSize(mlir::AffineMap map, int64_t loop) {
  return llvm::is_contained(map.getResults(),
                            mlir::getAffineDimExpr(loop, map.getContext()));
}

} // namespace misfold

#endif // MISFOLD_GENERATORS_DIALECTS_TENSOR_STRUCTURED_H
