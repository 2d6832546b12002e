//===- Functions.h - The functions of a user's module, as cases -----------===//

#ifndef MISFOLD_IR_CASE_FUNCTIONS_H
#define MISFOLD_IR_CASE_FUNCTIONS_H

#include "ir/case/Case.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/SetVector.h"

namespace misfold {

/// Each `func.func` and `gpu.func` that has a body, in `module` and in the
/// modules and GPU modules inside it.
SmallVector<mlir::FunctionOpInterface> functionsOf(ModuleOp module);

/// `@main` if it takes no arguments, and otherwise each `func.func` among
/// functionsOf(). If `name` is not empty, just those of that name.
SmallVector<mlir::func::FuncOp> entriesOf(ModuleOp module, StringRef name = "");

/// `entry` and the symbols of its module that it reaches.
llvm::SetVector<Operation *> reachedFrom(Operation *entry);

/// Whether `op` is a transform schedule, or a module of nothing else.
bool isSchedule(Operation *op);

/// A case, with no inputs or recipe yet, of `function` and what it needs, at
/// the top of a module of their own. The function is a public `func.func`
/// there, so that no pass takes its callers for granted. So are the globals
/// that it shares with functions that are left behind.
Case caseOf(mlir::FunctionOpInterface function);

/// The names of the ops from below the top module down to `function`.
std::vector<std::string> nestingOf(Operation *function);

/// The steps of `recipe` that reach a function with this `nesting`, anchored
/// for the module that caseOf() makes of it.
Recipe recipeFor(const Recipe &recipe, ArrayRef<std::string> nesting);

/// Turns into calls to functions with no body what only stands for an effect:
/// `vector.print`, and each op of a dialect that the compiler has not heard of.
void callOutForEffects(ModuleOp module,
                       function_ref<bool(StringRef dialect)> isKnown,
                       bool keepsPrints = false);

} // namespace misfold

#endif // MISFOLD_IR_CASE_FUNCTIONS_H
