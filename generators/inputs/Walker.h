//===- Walker.h - Symbolic execution that collects a Problem --------------===//
//
// A walk executes each loop body once, with the induction variable at either
// its first or its last value, and models a load as either the least or the
// greatest element of the tensor. The function is walked a few times with
// different choices, so that each pair of choices is seen in all four
// combinations, up to a limit on the walks.
//
// A value that no rule models becomes a fresh variable. That only loses
// conditions, and the evaluator checks the resulting inputs anyway.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_INPUTS_WALKER_H
#define MISFOLD_GENERATORS_INPUTS_WALKER_H

#include "generators/inputs/Problem.h"
#include "oracles/evaluator/definitions/Definitions.h"

#include <map>

namespace misfold {

struct Bounds {
  Term least, most;
};

/// What a walk knows about an SSA value.
struct Symbol {
  /// The size of each dimension; empty for a scalar. Nothing if even the rank
  /// is unknown.
  std::optional<Terms> sizes;
  /// The range of an integer, or of all elements of a shaped value of integers.
  std::optional<Bounds> bounds;
  /// A term for each element, if the value is a short list of integers such as
  /// a shape. Otherwise empty.
  Terms elements;

  static Symbol integer(const Term &value) {
    return {Terms(), Bounds{value, value}};
  }
  static Symbol list(Terms sizes, Terms elements);
  /// The symbol for known data. For floats and inexact elements, only the sizes
  /// are kept.
  static Symbol constant(const Tensor &value);
  /// A value with the sizes `to`, whose elements lie within the same bounds.
  Symbol resized(std::optional<Terms> to) const {
    return {std::move(to), bounds};
  }
};

using Symbols = std::vector<Symbol>;

/// Whether a value of shape `sizes` is small enough for a Symbol to track each
/// element.
inline bool isShortList(Indices sizes) {
  return sizes.size() <= 1 && numElements(sizes) <= 8;
}

class Walker {
public:
  /// Adds to `problem` the conditions under which `function` is defined on
  /// `arguments`.
  static void walk(Problem &problem, Operation *function,
                   const Symbols &arguments);

  Symbol get(Value value);
  Symbols get(ValueRange range);
  /// Binds `value` to `symbol`, and requires the symbol's sizes to match the
  /// static sizes of the value's type.
  void set(Value value, Symbol symbol);
  void set(ValueRange range, const Symbols &list);
  void set(Value value, const Term &integer) {
    set(value, Symbol::integer(integer));
  }
  /// Widens the bounds of `array` to include the elements of `source`.
  void store(Value array, const Symbol &source);

  Terms sizes(Value value) { return get(value).sizes.value_or(Terms()); }
  /// The value of a scalar; for a shaped value, its least or greatest element.
  Term integer(Value value);
  Terms integers(ValueRange range);
  /// A mixed list, in which each kDynamic in `constants` stands for the next of
  /// `dynamic`.
  Terms integers(ArrayRef<int64_t> constants, ValueRange dynamic);
  /// A fresh variable, for a value that cannot be modelled.
  Term unknown();
  /// Either `bounds.least` or `bounds.most`. Different walks choose
  /// differently.
  Term pickBound(const Bounds &bounds);

  /// Adds to Problem::requirements. Like wish(), it applies only when the
  /// current op runs.
  void require(const Term &condition);
  void requireSame(ArrayRef<Term> a, ArrayRef<Term> b);
  void requireInside(ArrayRef<Term> point, ArrayRef<Term> sizes);
  void wish(const Term &condition);
  void noteBranch(const Term &condition);
  /// Records that the program may loop for a number of iterations that is not
  /// modelled.
  void noteUnboundedLoop() { problem.hasUnboundedLoop = true; }

  /// Calls `body` to model code that runs only if `condition` holds.
  void under(const Term &condition, function_ref<void()> body);
  /// Models a loop nest with the trip counts `counts`. Calls `body` once, with
  /// each index at either 0 or its count minus 1.
  void atCorner(const Terms &counts, function_ref<void(const Terms &)> body);
  /// Walks `region`, and returns the operands of the terminator that leaves it.
  Symbols run(mlir::Region &region, const Symbols &arguments = {});
  /// Like run(), for a region whose arguments are the indices `point`.
  Symbols runAt(mlir::Region &region, const Terms &point);
  Symbols call(Operation *function, const Symbols &arguments);
  /// Models an op by the function that defines it.
  void callDefinition(Operation *op);
  /// Models a branch to `block` that is taken if `condition` holds.
  void jump(mlir::Block *block, ValueRange arguments, const Term &condition);

  /// The loop indices of the innermost enclosing linalg op, for `linalg.index`.
  Terms iteration;

private:
  Walker(Problem &problem, unsigned number)
      : problem(problem), number(number) {}
  void run(Operation *op);
  void noteExtent(const Term &extent);

  Problem &problem;
  /// Which of the function's walks this is, counting from 0.
  unsigned number;
  unsigned numBoundPicks = 0;
  int64_t steps = 0;
  llvm::DenseMap<Value, Symbol> symbols;
  /// The condition under which the current op runs, and how many times it runs.
  Term guard = 1, repeats = 1;
  llvm::DenseMap<mlir::Block *, Term> blockGuards;
  SmallVector<Operation *> callers;
  /// These must outlive `symbols`, which has their values as keys.
  std::map<Operation *, Definition> definitions;
};

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_WALKER_H
