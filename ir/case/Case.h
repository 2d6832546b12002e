//===- Case.h - A program, its inputs and its recipe ----------------------===//

#ifndef MISFOLD_IR_CASE_CASE_H
#define MISFOLD_IR_CASE_CASE_H

#include "ir/case/Recipe.h"
#include "ir/values/Tensor.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace misfold {

/// The unit of testing: a program, inputs for it, and the passes to run on it.
/// Generated cases and cases from a user's file have the same form.
struct Case {
  OwningOpRef<ModuleOp> module;
  /// The name of the function to run.
  std::string entry;
  /// The entry's arguments, one set for each run. A case with no input sets is
  /// only compiled.
  std::vector<Tensors> inputSets;
  Recipe recipe;
  /// Options that override the defaults of passes in the target's lowering,
  /// such as tile sizes or the GPU chip. Each step names the pass that it
  /// configures.
  Recipe tuning;

  Case clone() const {
    return {module.get().clone(), entry, inputSets, recipe, tuning};
  }

  mlir::FunctionOpInterface function() const;

  /// The ways in which the recipe may change how floats are rounded. Open steps
  /// add nothing until they have been settled.
  Profile rounding() const;

  /// A copy whose entry is a `@main` that takes no arguments, and calls this
  /// case's entry on one of its input sets. No argument may be a memref or a
  /// pointer.
  Case withMain(unsigned inputSet) const;
};

/// Whether countOps() ignores `op`: a module, a function, a constant, a
/// terminator, `tensor.empty`, or part of a transform schedule.
bool isUncounted(Operation *op);

/// The size of a program: the number of ops, nested ones included, for which
/// isUncounted() is false.
int countOps(ModuleOp module);

/// Prints `module` as a test would have it, with `more` text after its ops. The
/// `module` op itself is printed only if it has attributes.
std::string printProgram(ModuleOp module, StringRef more = "",
                         bool isGeneric = false);

/// Renames the symbol called `name`, so that the name can be used for something
/// else. Returns the new name, or "" if `module` has no such symbol.
std::string renameSymbolAway(ModuleOp module, StringRef name);

} // namespace misfold

#endif // MISFOLD_IR_CASE_CASE_H
