//===- Indexing.h - Induction variables and index expressions -------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_LOOPS_INDEXING_H
#define MISFOLD_GENERATORS_DIALECTS_LOOPS_INDEXING_H

#include "generators/engine/Expression.h"

namespace misfold {

/// The bounds and the step of a loop that is to be emitted.
struct Range {
  Dim lower{0}, upper{1}, step{1};
  /// Whether the emitted loop may cover only a part of this range, with a bound
  /// that depends on an argument or on an outer induction variable.
  bool mayNarrow = false;
  /// The type of the induction variable. Only `scf.for` and `scf.while` allow a
  /// type other than `index`.
  ElementType type = ElementType::index();
  bool isUnsigned = false;

  int64_t span() const { return std::max<int64_t>(upper.size - lower.size, 0); }
  int64_t trips() const { return llvm::divideCeilSigned(span(), step.size); }
};

/// An induction variable, with the range that its values lie in.
struct Counter {
  Value value;
  Range range;
};
/// The induction variables of the enclosing loops, outermost first.
using Counters = ArrayRef<Counter>;

/// An integer equal to `number.size`, defined in the function's entry block so
/// that it is a valid affine symbol. Requests for the same index usually get
/// the same SSA value, so that loops with equal bounds visibly have them.
Value boundValue(Program &p, Dim number,
                 ElementType type = ElementType::index());
/// A new index argument of the function, whose value is from `least` to `most`
/// and differs between input sets.
Value smallIndex(Program &p, int64_t least, int64_t most);

/// Builds affine expressions over SSA values, and keeps the list of dimension
/// and symbol operands that the expressions refer to.
class AffineOperands {
public:
  explicit AffineOperands(Program &p) : p(p) {}

  /// The dimension or symbol for the index `value`, which becomes an operand.
  mlir::AffineExpr of(Value value);
  mlir::AffineExpr of(const Counter &counter);
  /// A constant expression, or a symbol if `number` is dynamic.
  mlir::AffineExpr of(Dim number);
  /// The iteration number of `counter`, from 0: (counter - lower) floordiv
  /// step.
  mlir::AffineExpr tripOf(const Counter &counter);

  /// A random expression of `leaves`, nested at most `depth` deep.
  mlir::AffineExpr drawExpr(ArrayRef<mlir::AffineExpr> leaves, int depth = 2);

  mlir::AffineMap map(ArrayRef<mlir::AffineExpr> results) const;
  /// The dimension operands, followed by the symbol operands.
  SmallVector<Value> values() const;

  /// Emits `expr` as an `affine.apply` or as arith ops.
  Value emit(mlir::AffineExpr expr) const;
  /// Emits the minimum of `exprs` if `isLeast`, and otherwise their maximum.
  Value emitExtremum(ArrayRef<mlir::AffineExpr> exprs, bool isLeast) const;

  Program &p;

private:
  mlir::AffineExpr symbol(Value value);
  Value emitArith(mlir::AffineExpr expr) const;
  template <typename Op>
  Value emitMap(ArrayRef<mlir::AffineExpr> exprs) const;

  SmallVector<Value> dimensions, symbols;
};

/// The `counters` that are valid affine dimensions, and so may appear in the
/// bounds, subscripts and conditions of affine ops.
SmallVector<Counter> affineCounters(Counters counters);

/// The subscripts of one element of a tensor or a memref.
struct Point {
  AffineOperands operands;
  SmallVector<mlir::AffineExpr> coordinates;

  SmallVector<Value> emit() const;
};

/// A random in-bounds position in an array of `sizes`, none of which may be 0.
Point drawPoint(Program &p, Counters counters, Indices sizes);
/// A position that no other iteration gets: coordinate `d` is an injective
/// function of `counters[d]`. No loop may have more iterations than its
/// dimension has elements.
Point drawOwnPoint(Program &p, Counters counters, Indices sizes);

/// Loads the element at `point` from `array`, a tensor or a memref.
Value loadAt(Program &p, Value array, const Point &point);
void storeAt(Program &p, Value scalar, Value buffer, const Point &point);

} // namespace misfold

#endif // MISFOLD_GENERATORS_DIALECTS_LOOPS_INDEXING_H
