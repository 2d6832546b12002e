//===- Compiler.h - The compiler under test, one step at a time -----------===//

#ifndef MISFOLD_COMPILER_COMPILER_H
#define MISFOLD_COMPILER_COMPILER_H

#include "compiler/Toolchain.h"
#include "ir/case/Recipe.h"
#include "ir/verdict/Judgement.h"

#include "mlir/Pass/PassManager.h"

namespace misfold {

class OptTool;
class RewriteLog;

/// The compiler under test: the linked MLIR, or another's tools. It may crash
/// or hang, so it belongs in a Worker; it keeps the worker's CrashContext up to
/// date.
class Compiler {
public:
  /// Is handed each attempt to apply a pattern outside a dialect conversion,
  /// with the names of the pattern and of its root op, and must make it.
  using PatternHook = function_ref<void(StringRef pattern, StringRef op,
                                        function_ref<void()> attempt)>;

  Compiler();
  Compiler(const Compiler &) = delete;
  ~Compiler();

  /// Loads the plugins of `toolchain`, and probes its tools.
  static Expected<std::unique_ptr<Compiler>> create(const Toolchain &toolchain);

  const Toolchain &toolchain() const { return tools; }
  /// The compiler of Toolchain::stock(), which has a context of its own. It is
  /// created on first use.
  Expected<Compiler &> stock();
  /// "MLIR 22.1.8", or "iree-opt 24.0.0git".
  std::string title() const;
  /// The tool that runs `step`; null if it runs in this process.
  OptTool *toolFor(const Step &step) const;
  bool hasDialect(StringRef dialect);

  mlir::MLIRContext &context() { return mlirContext; }
  RewriteLog &rewriteLog() { return *log; }

  /// Has the passes among `steps` load their dialects and collect their
  /// patterns, so that the forks of this process need not. They run on an empty
  /// module.
  void warmUp(ArrayRef<Step> steps);

  /// parseRecipe(), with a check that each pass exists and takes its options.
  Expected<Recipe> readRecipe(StringRef text);
  /// The same, with the settings of Codegen allowed among the steps.
  Expected<Recipe> readTuning(StringRef text);

  /// `steps` with the anchors that a textual pipeline needs.
  Expected<Recipe> nest(Recipe steps);

  /// Runs `step` on `module` and verifies the result. A failure is InvalidIR,
  /// or Unsupported if the step declined or its precondition does not hold. A
  /// tool's crash or timeout is one too, and a tool takes no `hook`.
  std::optional<Failure> apply(const Step &step, ModuleOp module,
                               PatternHook hook = nullptr);

  /// Has a tool run as many of `steps` as it can in one process, and returns
  /// how many. None if they fail, since that would not say which one did.
  size_t applyMany(ArrayRef<Step> steps, ModuleOp module);

  /// Lets a tool run the recipes of all these modules at once, ahead of their
  /// applyMany(). What it has been told before is forgotten if this `isFirst`.
  void expect(std::vector<std::pair<ModuleOp, Recipe>> batch, bool isFirst);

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
  Toolchain tools;
  std::unique_ptr<OptTool> recipeTool, loweringTool;
  std::unique_ptr<Compiler> stockCompiler;
  std::unique_ptr<RewriteLog> log;
  /// A pass collects its patterns on first use, so the managers are kept.
  llvm::StringMap<std::unique_ptr<mlir::PassManager>> passManagers;
  std::string firstError;

  PatternHook patternHook;
  /// The conversions and patterns in progress.
  int nesting = 0;
  bool ranFoldingDriver = false;
};

} // namespace misfold

#endif // MISFOLD_COMPILER_COMPILER_H
