//===- Structured.h - Helpers for named linalg ops and indexing maps ------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_TENSOR_STRUCTURED_H
#define MISFOLD_GENERATORS_DIALECTS_TENSOR_STRUCTURED_H

#include "generators/engine/Builders.h"

namespace misfold {

/// Emits `linalg.<name>`, such as "matvec", with the body that MLIR's own
/// region builder gives it.
Value emitStructured(Program &p, StringRef name, ValueRange inputs, Value init,
                     ArrayRef<mlir::NamedAttribute> attributes = {});

/// The `indexing_maps` attribute of an op with `loopCount` loops. `loops`
/// lists, for each operand, the loop that indexes each of its dimensions.
mlir::NamedAttribute indexingMaps(Program &p, size_t loopCount,
                                  ArrayRef<Shape> loops);

/// Like mainTensor(), but casts `index` elements to i64, because named linalg
/// ops cannot do arithmetic on `index`.
Value mainNumericTensor(Program &p, const OperandNeeds &wanted = {});
/// An init operand for a reduction: a fill of zero, or a tensor with any data.
Value accumulator(Program &p, const Dims &dims, Type element);

/// Offers `result`, which a named linalg op has just produced. Sometimes it
/// first replaces that op with a `linalg.generic` that is equivalent or differs
/// in a small way, to test the matchers that recognize named ops.
void offerOrImitate(Program &p, Value result);

/// One result of an indexing map.
struct Subscript {
  mlir::AffineExpr expr;
  /// The smallest dimension size for which `expr` is always in bounds.
  int64_t extent;
};

/// A random subscript other than the plain `loop`: a constant, or arithmetic on
/// `loop` and perhaps on a second loop. No loop in `loops` may have size 0.
Subscript drawSubscript(Program &p, const Dims &loops, int64_t loop);

/// Whether `loop` by itself is a result of `map`. Only then can linalg derive
/// the loop's size from the operand's shape.
inline bool givesSize(mlir::AffineMap map, int64_t loop) {
  return llvm::is_contained(map.getResults(),
                            mlir::getAffineDimExpr(loop, map.getContext()));
}

} // namespace misfold

#endif // MISFOLD_GENERATORS_DIALECTS_TENSOR_STRUCTURED_H
