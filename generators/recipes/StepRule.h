//===- StepRule.h - A way to add a step to a recipe -----------------------===//

#ifndef MISFOLD_GENERATORS_RECIPES_STEPRULE_H
#define MISFOLD_GENERATORS_RECIPES_STEPRULE_H

#include "generators/engine/Choices.h"
#include "ir/case/Recipe.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace misfold {

/// What a step is drawn from.
struct Situation {
  const Payload &payload;
  /// About 28 bytes, and zeros after them.
  Choices draw;

  /// The ops of this kind in the entry that `accept` takes, inner ones first.
  template <typename Op>
  SmallVector<Op> ops(function_ref<bool(Op)> accept = nullptr) const {
    SmallVector<Op> found;
    entry()->walk([&](Op op) {
      if (!accept || accept(op))
        found.push_back(op);
    });
    return found;
  }
  Operation *entry() const {
    return ModuleOp(payload.module).lookupSymbol(payload.entry);
  }
};

/// A step that must keep the meaning of any valid program that it is chosen
/// for.
struct StepRule {
  /// The flag of a pass; or with underscores in place of its dashes, the name
  /// of a script, which is what a finding is blamed on.
  llvm::StringLiteral name;
  /// Among all rules that apply at the time. `canonicalize` has 100.
  unsigned weight;
  /// It applies only if the module has one of these: names of ops, or their
  /// starts such as "vector.", with spaces between them. Empty for any module.
  llvm::StringLiteral needs = "";
  /// Gives a pass its options, or a script its text. Nothing if no form of the
  /// step is right for this IR: this is a script's precondition.
  std::optional<std::string> (*draw)(Situation &) = nullptr;
  /// For a pass, as in Step.
  Step::Precondition precondition = nullptr;
  /// What it may change about rounding.
  Profile rounding = {};
  /// The op that a pass must be nested under, if its flag alone does not say.
  llvm::StringLiteral anchor = "";
  /// A pass whose `draw` holds a part of its precondition, as a script's does.
  bool isFitted = false;
};

/// A script that is one `transform.apply_patterns`, and has nothing to draw.
struct PatternSet {
  /// What follows "transform.apply_patterns.", with any attributes. The step is
  /// named by the first word, with underscores for its dots.
  llvm::StringLiteral text;
  unsigned weight;
  /// As in StepRule.
  llvm::StringLiteral needs;
  Step::Precondition precondition = nullptr;
  Profile rounding = {};
};

struct StepTable {
  ArrayRef<StepRule> rules;
  ArrayRef<PatternSet> patternSets;
};

/// Passes and patterns on tensors, and bufferization.
StepTable tensorSteps();
/// Transform ops on structured ops.
StepTable scheduleSteps();
/// arith, math and integer ranges.
StepTable arithmeticSteps();
/// scf and affine.
StepTable loopSteps();
StepTable memrefSteps();
StepTable vectorSteps();
StepTable tosaSteps();

/// The lines of a script that bind `%op` to `op`, as a `!transform.any_op`.
std::string selecting(Operation *op);

/// A script that applies to each function the `sets`, as in PatternSet::text.
std::string applyingPatterns(ArrayRef<std::string> sets);

} // namespace misfold

#endif // MISFOLD_GENERATORS_RECIPES_STEPRULE_H
