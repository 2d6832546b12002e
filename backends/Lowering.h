//===- Lowering.h - The tables that lowerings are written as --------------===//

#ifndef MISFOLD_BACKENDS_LOWERING_H
#define MISFOLD_BACKENDS_LOWERING_H

#include "ir/case/Recipe.h"

namespace misfold {

struct LoweringStep {
  llvm::StringLiteral name;
  llvm::StringLiteral options = "";
  /// The step is left out unless the module has an op of one of these names,
  /// or with "dialect." one of that dialect.
  llvm::StringLiteral onlyFor = "";
  /// The step is left out unless this holds. Like `onlyFor`, it is asked of the
  /// module as it is before the whole lowering.
  bool (*onlyIf)(ModuleOp) = nullptr;
  /// The step is left out unless the tuning names it.
  bool isOptional = false;
  /// As `onlyFor`, but it is only the tuning that is left out. An older MLIR
  /// may reject options that would make no difference.
  llvm::StringLiteral onlyTunedFor = "";
  /// The op that it must be nested under, if its flag alone does not say.
  llvm::StringLiteral anchor = "";
  llvm::StringLiteral script = "";
  Step::Precondition precondition = nullptr;
};

/// The steps that make `module` ready to be bufferized, and then those of
/// `table`. A pass that `tuning` names gets its options from there.
Recipe lowerBy(ArrayRef<LoweringStep> table, ModuleOp module,
               const Recipe &tuning);

/// Whether `module` is free of the tensor ops that no stock pass lowers.
bool canBeBufferized(ModuleOp module);

/// The precondition of a step that lowers `cf.assert`.
std::optional<std::string> assertsCanBranch(ModuleOp module);

} // namespace misfold

#endif // MISFOLD_BACKENDS_LOWERING_H
