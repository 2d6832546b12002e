//===- Case.h - A program, its inputs and its recipe ----------------------===//

#ifndef MISFOLD_CORE_CASE_H
#define MISFOLD_CORE_CASE_H

#include "core/Recipe.h"
#include "values/Tensor.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace misfold {

/// What gets judged. A generated case and one from a user's file are alike.
struct Case {
  OwningOpRef<ModuleOp> module;
  /// The name of the function to run.
  std::string entry;
  /// Its arguments, for each of several runs.
  std::vector<Tensors> inputSets;
  Recipe recipe;
  /// Passes of the target's lowering, with the options that this case gives
  /// them in place of their usual ones: tile sizes, say, or a chip.
  Recipe tuning;

  Case clone() const {
    return {module.get().clone(), entry, inputSets, recipe, tuning};
  }

  mlir::FunctionOpInterface function() const;

  /// A copy whose entry is a `@main` that takes no arguments, and calls this
  /// case's entry on one of its input sets.
  Case withMain(unsigned inputSet) const;
};

/// Whether `op` adds nothing to the size of a program: a function, a constant,
/// a terminator or `tensor.empty`.
bool isFree(Operation *op);

/// The size of a program: its other ops, nested ones included.
int countOps(ModuleOp module);

/// The module's contents as they would be written in a test.
std::string printProgram(ModuleOp module);

} // namespace misfold

#endif // MISFOLD_CORE_CASE_H
