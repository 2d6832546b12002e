//===- RuleTable.h - The symbolic semantics of each op --------------------===//

#ifndef MISFOLD_GENERATORS_INPUTS_RULETABLE_H
#define MISFOLD_GENERATORS_INPUTS_RULETABLE_H

#include "generators/inputs/Walker.h"

#include "mlir/IR/AffineMap.h"

namespace misfold {

/// Maps op names to rules. A rule calls Walker::require() for each condition
/// that its op needs to avoid undefined behaviour, and Walker::set() for what
/// it knows about the op's results.
class RuleTable {
public:
  static const RuleTable &get();

  /// Runs the rule for `op`. An op with no rule is modelled from its interfaces
  /// and traits.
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
void addDefinitionRules(RuleTable &table);
void addIntegerRules(RuleTable &table);
void addIreeRules(RuleTable &table);
void addLinalgRules(RuleTable &table);
void addShapedRules(RuleTable &table);
void addTorchRules(RuleTable &table);
void addVectorRules(RuleTable &table);

// Helpers that the rules of several dialects share.

Terms applyMap(Walker &w, mlir::AffineMap map, const Terms &operands);
/// Requires all shaped `operands` to have the same sizes, and returns those
/// sizes. Nothing if no operand has a known rank.
std::optional<Terms> commonSizes(Walker &w, ValueRange operands);
/// Models a loop nest with these bounds and steps. Calls `body` once, with each
/// induction variable at its first or last value.
void inLoops(Walker &w, const Terms &lower, const Terms &upper,
             const Terms &steps, function_ref<void(Symbols)> body);
/// Forgets the elements of `symbols` and keeps their sizes. This models
/// loop-carried values, whose elements change but whose sizes seldom do.
Symbols onlySizes(Symbols symbols);
/// Symbols that equal `a` if `condition` holds, and `b` otherwise.
Symbols eitherOf(const Term &condition, const Symbols &a, const Symbols &b);
/// Models an if-else op, whose first region runs if `condition` holds and whose
/// second region runs otherwise.
void branchOn(Walker &w, Operation *op, const Term &condition);
/// The trip counts of the loops of `op`, whose indexing maps are `maps`.
/// Requires all operand dimensions that one loop indexes directly to be equal.
Terms loopSizes(Walker &w, Operation *op, ArrayRef<mlir::AffineMap> maps);
/// The rule for a constant-like op whose result is its `value` attribute.
void valueRule(Walker &w, Operation *op);
/// The rule for every op that implements LinalgOp.
void structuredRule(Walker &w, Operation *op);

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_RULETABLE_H
