//===- Compiler.h - The linked MLIR, one step at a time -------------------===//

#ifndef MISFOLD_CORE_COMPILER_H
#define MISFOLD_CORE_COMPILER_H

#include "core/Judgement.h"
#include "core/PatternLog.h"
#include "core/Recipe.h"

#include "mlir/Pass/PassManager.h"

namespace misfold {

/// The compiler under test. It may crash or hang, so it belongs in a Worker;
/// it keeps the worker's Stage up to date.
class Compiler {
public:
  /// Is handed each attempt to apply a pattern outside a dialect conversion,
  /// with the names of the pattern and of its root op, and must make it.
  using PatternHook = function_ref<void(StringRef pattern, StringRef op,
                                        function_ref<void()> attempt)>;

  Compiler();
  Compiler(const Compiler &) = delete;

  mlir::MLIRContext &context() { return mlirContext; }
  PatternLog &patternLog() { return log; }

  /// parseRecipe(), with a check that each pass exists and takes its options.
  Expected<Recipe> readRecipe(StringRef text);

  /// Runs `step` on `module` and verifies the result. A failure is InvalidIR,
  /// or Unsupported if the step declined or its precondition does not hold.
  std::optional<Failure> apply(const Step &step, ModuleOp module,
                               PatternHook hook = nullptr);

  /// Whether the last step ran a driver that folds ops.
  bool mayHaveFolded() const { return ranFoldingDriver; }

  /// The first complaint about `module`, by the verifier or by Validity.h.
  std::optional<Failure> verify(ModuleOp module);

private:
  Expected<mlir::PassManager &> passManagerFor(const Step &step);
  mlir::LogicalResult runScript(const Step &step, ModuleOp module);
  void handleAction(function_ref<void()> perform,
                    const mlir::tracing::Action &action);

  mlir::MLIRContext mlirContext;
  PatternLog log;
  /// A pass collects its patterns on first use, so the managers are kept.
  llvm::StringMap<std::unique_ptr<mlir::PassManager>> passManagers;
  std::string firstError;
  PatternHook patternHook;
  /// The conversions and patterns in progress.
  int nesting = 0;
  bool ranFoldingDriver = false;
};

} // namespace misfold

#endif // MISFOLD_CORE_COMPILER_H
