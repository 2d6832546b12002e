//===- Case.h - A program, its inputs and its recipe ----------------------===//

#ifndef MISFOLD_IR_CASE_CASE_H
#define MISFOLD_IR_CASE_CASE_H

#include "ir/case/Recipe.h"
#include "ir/values/Tensor.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace misfold {

/// What gets judged. A generated case and one from a user's file are alike.
struct Case {
  OwningOpRef<ModuleOp> module;
  /// The name of the function to run.
  std::string entry;
  /// Its arguments, for each of several runs. With none, it is only compiled.
  std::vector<Tensors> inputSets;
  Recipe recipe;
  /// Passes of the target's lowering, with the options that this case gives
  /// them in place of their usual ones: tile sizes, say, or a chip.
  Recipe tuning;

  Case clone() const {
    return {module.get().clone(), entry, inputSets, recipe, tuning};
  }

  mlir::FunctionOpInterface function() const;

  /// What the steps of the recipe that are not open may change about rounding.
  Profile rounding() const;

  /// A copy whose entry is a `@main` that takes no arguments, and calls this
  /// case's entry on one of its input sets. No argument may be a memref or a
  /// pointer.
  Case withMain(unsigned inputSet) const;
};

/// Whether `op` adds nothing to the size of a program: a function, a constant,
/// a terminator, `tensor.empty`, or part of a transform schedule.
bool isFree(Operation *op);

/// The size of a program: its other ops, nested ones included.
int countOps(ModuleOp module);

/// The module as it would be written in a test, with `more` text after its ops.
std::string printProgram(ModuleOp module, StringRef more = "",
                         bool isGeneric = false);

/// Frees `name` in `module`, by giving the symbol that has it another one.
/// Returns that.
std::string moveAside(ModuleOp module, StringRef name);

} // namespace misfold

#endif // MISFOLD_IR_CASE_CASE_H
