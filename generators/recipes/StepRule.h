//===- StepRule.h - The table rows that describe random recipe steps ------===//

#ifndef MISFOLD_GENERATORS_RECIPES_STEPRULE_H
#define MISFOLD_GENERATORS_RECIPES_STEPRULE_H

#include "generators/engine/Choices.h"
#include "ir/case/Recipe.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace misfold {

/// What a rule is given to choose its options or script: the IR and inputs that
/// the step will run on, and random choices.
struct StepContext {
  const Payload &payload;
  /// The rest of the step's record: about 28 bytes, after which every choice
  /// reads as zero.
  Choices draw;

  /// Every `Op` in the entry function or a private function for which `accept`
  /// is true, with nested ops before their parents.
  template <typename Op>
  SmallVector<Op> ops(function_ref<bool(Op)> accept = nullptr) const {
    SmallVector<Op> found;
    for (auto function :
         ModuleOp(payload.module).getOps<mlir::FunctionOpInterface>())
      if (function.isPrivate() || function.getName() == payload.entry)
        function.walk([&](Op op) {
          if (!accept || accept(op))
            found.push_back(op);
        });
    return found;
  }
  Operation *entry() const {
    return ModuleOp(payload.module).lookupSymbol(payload.entry);
  }
};

/// The options of a pass or the text of a script; nothing if the step does not
/// apply to the IR.
using StepText = std::optional<std::string>;

/// A pass or transform script that random recipes can use. It must preserve the
/// meaning of every valid program that meets its conditions.
struct StepRule {
  /// The flag of a pass, or the name of a script. A name with an underscore is
  /// taken to be a script. Findings are blamed on this name, and it is hashed
  /// to rank the rule, so renaming a rule changes what saved cases do.
  llvm::StringLiteral name;
  /// How likely the rule is, relative to the others that apply to the same IR.
  /// `canonicalize` has 100.
  unsigned weight;
  /// Op names or prefixes such as "vector.", separated by spaces. The rule
  /// applies only if the module has an op that matches one. If empty, the rule
  /// applies to any module.
  llvm::StringLiteral needs = "";
  /// Chooses the options of a pass or the text of a script. Returns nothing if
  /// the step cannot safely run on this IR, which is how a script states its
  /// precondition. Null for a pass with no options.
  StepText (*draw)(StepContext &) = nullptr;
  /// For a pass: returns why it must not run on a module, if it must not.
  Step::Precondition precondition = nullptr;
  /// How the step may change floating-point rounding.
  Profile rounding = {};
  /// The op that the pass must be nested under, if `mlir-opt` cannot infer that
  /// from the pass's flag.
  llvm::StringLiteral anchor = "";
  /// Set for a pass whose `draw` checks conditions that `precondition` does
  /// not. Like a script, such a pass must be chosen again when the IR changes.
  bool isSpecificToIR = false;
};

/// A script that applies one set of patterns with `transform.apply_patterns`,
/// and has no random options.
struct PatternSet {
  /// The text after "transform.apply_patterns.", including any attributes. The
  /// step's name is the first word, with dots replaced by underscores.
  llvm::StringLiteral text;
  unsigned weight;
  /// `weight` and the fields below mean the same as in StepRule.
  llvm::StringLiteral needs;
  Step::Precondition precondition = nullptr;
  Profile rounding = {};
};

struct StepTable {
  ArrayRef<StepRule> rules;
  ArrayRef<PatternSet> patternSets;
};

/// Passes and patterns on tensors.
StepTable tensorSteps();
/// Transform ops on structured ops, and bufferization.
StepTable scheduleSteps();
/// Passes on arith and math, including those that use integer ranges.
StepTable arithmeticSteps();
/// Passes and transform ops on scf and affine loops.
StepTable loopSteps();
StepTable memrefSteps();
/// Passes that work across calls.
StepTable functionSteps();
StepTable vectorSteps();
StepTable tosaSteps();
/// The only steps for IR that has a `sparseConversion`. Other passes build
/// slices and reshapes of sparse tensors, which the sparsifier does not
/// support.
StepTable sparseSteps();
inline constexpr llvm::StringLiteral sparseConversion = "sparse_tensor.convert";

/// Script lines that bind `%op` to `op`, as a `!transform.any_op`.
std::string matchOp(Operation *op);

/// A script that applies the pattern `sets` to every function. Each is written
/// as in PatternSet::text.
std::string patternScript(ArrayRef<std::string> sets);

} // namespace misfold

#endif // MISFOLD_GENERATORS_RECIPES_STEPRULE_H
