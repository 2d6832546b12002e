//===- Indexing.h - Counters, and positions made of them ------------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_LOOPS_INDEXING_H
#define MISFOLD_GENERATORS_DIALECTS_LOOPS_INDEXING_H

#include "generators/engine/Expression.h"

namespace misfold {

/// The values that a loop's counter may take.
struct Range {
  Dim lower{0}, upper{1}, step{1};
  /// The loop may cover only a part, which an input or an outer loop decides.
  bool mayNarrow = false;
  /// Only `scf.for` and `scf.while` can count in another type.
  ElementType type = ElementType::index();
  bool isUnsigned = false;

  int64_t span() const { return std::max<int64_t>(upper.size - lower.size, 0); }
  int64_t trips() const { return llvm::divideCeilSigned(span(), step.size); }
};

struct Counter {
  Value value;
  Range range;
};
/// Those of the enclosing loops, outermost first.
using Counters = ArrayRef<Counter>;

/// An integer that is `number`, defined at the top of the function, where it is
/// an affine symbol. Loops with equal bounds most often get the same value.
Value boundValue(Program &p, Dim number,
                 ElementType type = ElementType::index());
/// An index argument from `least` to `most`, which differs between input sets.
Value smallIndex(Program &p, int64_t least, int64_t most);

/// Collects the operands of affine expressions as these are written.
class AffineOperands {
public:
  explicit AffineOperands(Program &p) : p(p) {}

  /// The dimension or symbol that stands for the index `value`.
  mlir::AffineExpr of(Value value);
  mlir::AffineExpr of(const Counter &counter);
  /// A constant, or a symbol if `number` is dynamic.
  mlir::AffineExpr of(Dim number);
  /// How often the loop of `counter` has gone round.
  mlir::AffineExpr tripOf(const Counter &counter);

  /// Any expression of `leaves`.
  mlir::AffineExpr drawExpr(ArrayRef<mlir::AffineExpr> leaves, int depth = 2);

  mlir::AffineMap map(ArrayRef<mlir::AffineExpr> results) const;
  SmallVector<Value> values() const;

  /// Computes `expr`, by `affine.apply` or by arith ops.
  Value emit(mlir::AffineExpr expr) const;
  /// The least or the greatest of `exprs`.
  Value emitExtremum(ArrayRef<mlir::AffineExpr> exprs, bool isLeast) const;

  Program &p;

private:
  mlir::AffineExpr symbol(Value value);
  Value emitArith(mlir::AffineExpr expr) const;
  template <typename Op>
  Value emitMap(ArrayRef<mlir::AffineExpr> exprs) const;

  SmallVector<Value> dimensions, symbols;
};

/// The counters that affine loops, accesses and conditions may depend on.
SmallVector<Counter> affineCounters(Counters counters);

/// A position in a tensor or a memref.
struct Point {
  AffineOperands operands;
  SmallVector<mlir::AffineExpr> coordinates;

  SmallVector<Value> emit() const;
};

/// Some position within `sizes`, none of which is 0.
Point drawPoint(Program &p, Counters counters, Indices sizes);
/// One that differs for each value of the leading counters, one for each
/// dimension. No loop may have more trips than its dimension has elements.
Point drawOwnPoint(Program &p, Counters counters, Indices sizes);

/// The element of a tensor or a memref.
Value loadAt(Program &p, Value array, const Point &point);
void storeAt(Program &p, Value scalar, Value buffer, const Point &point);

} // namespace misfold

#endif // MISFOLD_GENERATORS_DIALECTS_LOOPS_INDEXING_H
