//===- RuleTable.h - What each op asks of its operands, by name -----------===//

#ifndef MISFOLD_GENERATORS_INPUTS_RULETABLE_H
#define MISFOLD_GENERATORS_INPUTS_RULETABLE_H

#include "generators/inputs/Walker.h"

#include "mlir/IR/AffineMap.h"

namespace misfold {

/// A rule requires what its op needs in order to be defined, and sets what it
/// can of the results.
class RuleTable {
public:
  static const RuleTable &get();

  /// An op with no rule is taken by its interfaces and traits.
  void apply(Walker &walker, Operation *op) const;

  void add(std::initializer_list<StringRef> names,
           const std::function<void(Walker &, Operation *)> &rule) {
    for (StringRef name : names)
      rules[name] = rule;
  }
  template <typename Op>
  void add(void (*rule)(Walker &, Op)) {
    add({Op::getOperationName()},
        [rule](Walker &walker, Operation *op) { rule(walker, cast<Op>(op)); });
  }

private:
  llvm::StringMap<std::function<void(Walker &, Operation *)>> rules;
};

void addAffineRules(RuleTable &table);
void addControlFlowRules(RuleTable &table);
void addIntegerRules(RuleTable &table);
void addIreeRules(RuleTable &table);
void addLinalgRules(RuleTable &table);
void addShapedRules(RuleTable &table);
void addTorchRules(RuleTable &table);
void addVectorRules(RuleTable &table);

// What the rules of several dialects share.

Terms applyMap(Walker &w, mlir::AffineMap map, const Terms &operands);
/// Requires the shaped operands to be of one size, and gives that.
std::optional<Terms> commonSizes(Walker &w, ValueRange operands);
/// Calls `body` with the counters of a nest of loops.
void inLoops(Walker &w, const Terms &lower, const Terms &upper,
             const Terms &steps, function_ref<void(Symbols)> body);
/// What a loop carries keeps its sizes, most often, but not its elements.
Symbols onlySizes(Symbols symbols);
Symbols eitherOf(const Term &condition, const Symbols &a, const Symbols &b);
/// Takes the first of two regions if `condition` holds, and else the second.
void branchOn(Walker &w, Operation *op, const Term &condition);
/// The sizes of the loops that `maps` take to the operands of `op`.
Terms loopSizes(Walker &w, Operation *op, ArrayRef<mlir::AffineMap> maps);
/// For an op whose result is the integer or the array in its attribute `value`.
void valueRule(Walker &w, Operation *op);
/// The rule of every op that has indexing maps and a region.
void structuredRule(Walker &w, Operation *op);

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_RULETABLE_H
