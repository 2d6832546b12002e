//===- Lowering.h - Describing a target's lowering as a table -------------===//

#ifndef MISFOLD_BACKENDS_LOWERING_H
#define MISFOLD_BACKENDS_LOWERING_H

#include "ir/case/Recipe.h"

namespace misfold {

struct LoweringStep {
  llvm::StringLiteral name;
  llvm::StringLiteral options = "";
  /// Op names, or prefixes such as "tosa.", separated by spaces. If there are
  /// any, the step is left out unless the module has a matching op.
  llvm::StringLiteral onlyFor = "";
  /// The step is left out unless this returns true. Like `onlyFor`, it looks at
  /// the module before any step of the lowering has run.
  bool (*onlyIf)(ModuleOp) = nullptr;
  /// The step is left out unless the tuning names it.
  bool isOptional = false;
  /// Like `onlyFor`, but without a match the step still runs, and only ignores
  /// the tuning. An older MLIR may reject options that would have no effect
  /// anyway.
  llvm::StringLiteral onlyTunedFor = "";
  /// The op to nest the pass under, if `mlir-opt` cannot infer that from its
  /// flag.
  llvm::StringLiteral anchor = "";
  llvm::StringLiteral script = "";
  Step::Precondition precondition = nullptr;
};

/// The lowering of `module`: the common steps that prepare tensor ops for
/// bufferization, and then the steps of `table` that apply. A pass that
/// `tuning` names gets its options from there.
Recipe loweringFromTable(ArrayRef<LoweringStep> table, ModuleOp module,
                         const Recipe &tuning);

/// Whether `module` is free of the tensor ops that no stock pass lowers.
bool canBeBufferized(ModuleOp module);

/// The precondition of a step that lowers `cf.assert`.
std::optional<std::string> assertsCanBranch(ModuleOp module);

} // namespace misfold

#endif // MISFOLD_BACKENDS_LOWERING_H
