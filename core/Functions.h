//===- Functions.h - The functions of a user's module, as cases -----------===//

#ifndef MISFOLD_CORE_FUNCTIONS_H
#define MISFOLD_CORE_FUNCTIONS_H

#include "core/Case.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace misfold {

/// `@main` if it takes no arguments, and otherwise each function with a body.
/// If `name` is not empty, just those of that name.
SmallVector<mlir::func::FuncOp> entriesOf(ModuleOp module, StringRef name = "");

/// A case, with no inputs or recipe yet, of `function` and what it needs. The
/// function is made public, so that no pass takes its callers for granted.
Case caseOf(mlir::func::FuncOp function);

/// Turns into calls to functions with no body what only stands for an effect:
/// `vector.print`, and each op of a dialect that the compiler has not heard of.
void callOutForEffects(ModuleOp module,
                       function_ref<bool(StringRef dialect)> isKnown);

} // namespace misfold

#endif // MISFOLD_CORE_FUNCTIONS_H
