//===- Definitions.h - Ops that MLIR functions define ---------------------===//

#ifndef MISFOLD_COMPILER_MEANINGS_DEFINITIONS_H
#define MISFOLD_COMPILER_MEANINGS_DEFINITIONS_H

#include "ir/case/CaseFile.h"
#include "ir/case/OpMeanings.h"

namespace misfold {

/// The functions of the `--definitions` files. docs/own-ops.md has the format.
class Definitions {
public:
  /// Adds the definitions in `module`, which was parsed from `file`. An
  /// error gives the line of a function that cannot define an op.
  Error add(const CaseFile &file, OwningOpRef<ModuleOp> module,
            function_ref<bool(StringRef op)> isOp);

  bool defines(StringRef op) const { return functions.contains(op); }

  /// The meaning of `op`, from the first of its definitions that fits its types
  /// and attributes. There must be a definition of that name.
  OpMeaning instantiate(Operation *op);

private:
  std::vector<OwningOpRef<ModuleOp>> modules;
  /// By the name of the op that they define.
  llvm::StringMap<SmallVector<mlir::func::FuncOp>> functions;
};

/// Whether a value of an op's type `given` can be held as a `held`. The type
/// that holds a type of the user's own dialect is up to the user.
bool canHold(Type held, Type given);

} // namespace misfold

#endif // MISFOLD_COMPILER_MEANINGS_DEFINITIONS_H
