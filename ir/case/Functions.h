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

/// The functions to test: only `@main` if it takes no arguments, and otherwise
/// each `func.func` among functionsOf(). A `name` that is not empty restricts
/// the choice to functions of that name.
SmallVector<mlir::func::FuncOp> entriesOf(ModuleOp module, StringRef name = "");

/// `entry`, and the symbols of its module that it refers to, directly or not.
llvm::SetVector<Operation *> reachedFrom(Operation *entry);

/// Whether `op` is a transform op, or a module that holds named sequences and
/// no functions.
bool isSchedule(Operation *op);

/// Copies `function`, and the symbols that it needs, to the top level of a new
/// module. The case has no inputs or recipe yet. The function becomes a public
/// `func.func`, so that no pass assumes that it can see every caller. For the
/// same reason, mutable globals that the rest of the original module uses
/// become public.
Case caseOf(mlir::FunctionOpInterface function);

/// The names of the ops that enclose `function`, outermost first, and then its
/// own. The top-level module is left out.
std::vector<std::string> nestingOf(Operation *function);

/// The steps of `recipe` that would run on a function whose nestingOf() is
/// `nesting`, with their anchors adjusted to the flat module from caseOf().
Recipe recipeFor(const Recipe &recipe, ArrayRef<std::string> nesting);

/// Replaces ops that only stand for a side effect with calls to external
/// functions, which the evaluator can model. These are `vector.print`, unless
/// `keepsPrints`, and unregistered ops that `isKnown` rejects, such as
/// "test.use".
void replaceEffectsWithCalls(ModuleOp module,
                             function_ref<bool(StringRef opName)> isKnown,
                             bool keepsPrints = false);

} // namespace misfold

#endif // MISFOLD_IR_CASE_FUNCTIONS_H
