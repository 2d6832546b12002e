//===- Walker.h - Runs a function on symbols ------------------------------===//
//
// A walk goes through each loop once, with its counter at one end of its range,
// and loads the least or the largest element of a tensor. A few walks cover
// all pairs of ends. What no rule follows is a new variable, which only weakens
// the problem; the evaluator has the last word.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_INPUTS_WALKER_H
#define MISFOLD_GENERATORS_INPUTS_WALKER_H

#include "generators/inputs/Problem.h"

namespace misfold {

struct Bounds {
  Term least, most;
};

/// What is known of a value.
struct Symbol {
  /// Nothing if even the rank is unknown.
  std::optional<Terms> sizes;
  /// Of an integer, or of all the elements of an array of them.
  std::optional<Bounds> bounds;
  /// The elements of a short list of integers, such as a shape.
  Terms elements;

  static Symbol integer(const Term &value) {
    return {Terms(), Bounds{value, value}};
  }
  static Symbol list(Terms sizes, Terms elements);
  /// An integer or an array of them, if it is exact.
  static Symbol constant(const Tensor &value);
  /// Some of the same elements, under other sizes.
  Symbol resized(std::optional<Terms> to) const {
    return {std::move(to), bounds};
  }
};

using Symbols = std::vector<Symbol>;

/// Whether an array of `sizes` has a term for each element.
inline bool isShortList(Indices sizes) {
  return sizes.size() <= 1 && numElements(sizes) <= 8;
}

class Walker {
public:
  /// Adds to `problem` what `function` asks of `arguments`.
  static void walk(Problem &problem, Operation *function,
                   const Symbols &arguments);

  Symbol get(Value value);
  Symbols get(ValueRange range);
  /// Requires the sizes to be those of the value's type.
  void set(Value value, Symbol symbol);
  void set(ValueRange range, const Symbols &list);
  void set(Value value, const Term &integer) {
    set(value, Symbol::integer(integer));
  }
  /// Notes that `array` now holds the elements of `source` too.
  void store(Value array, const Symbol &source);

  Terms sizes(Value value) { return get(value).sizes.value_or(Terms()); }
  /// A scalar, or an element of an array.
  Term integer(Value value);
  Terms integers(ValueRange range);
  Terms integers(ArrayRef<int64_t> constants, ValueRange dynamic);
  Term unknown();
  /// One of the two, as this walk has it.
  Term extreme(const Bounds &bounds);

  void require(const Term &condition);
  void requireSame(ArrayRef<Term> a, ArrayRef<Term> b);
  void requireInside(ArrayRef<Term> point, ArrayRef<Term> sizes);
  void wish(const Term &condition);
  void noteBranch(const Term &condition);
  void noteOpenLoop() { problem.mayRunOn = true; }

  /// Calls `body` for code that runs only if `condition` holds.
  void under(const Term &condition, function_ref<void()> body);
  /// Calls `body` with a corner of a nest of loops from 0 to `counts`.
  void atCorner(const Terms &counts, function_ref<void(const Terms &)> body);
  /// Gives the operands of the terminator that leaves the region.
  Symbols run(mlir::Region &region, const Symbols &arguments = {});
  Symbols runAt(mlir::Region &region, const Terms &point);
  Symbols call(Operation *function, const Symbols &arguments);
  void jump(mlir::Block *block, ValueRange arguments, const Term &condition);

  /// The point of the innermost linalg op.
  Terms iteration;

private:
  Walker(Problem &problem, unsigned number)
      : problem(problem), number(number) {}
  void run(Operation *op);
  void noteExtent(const Term &extent);

  Problem &problem;
  unsigned number;
  unsigned numExtremes = 0;
  int64_t steps = 0;
  llvm::DenseMap<Value, Symbol> symbols;
  /// When the current op runs, and how often.
  Term guard = 1, repeats = 1;
  llvm::DenseMap<mlir::Block *, Term> blockGuards;
  SmallVector<Operation *> callers;
};

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_WALKER_H
