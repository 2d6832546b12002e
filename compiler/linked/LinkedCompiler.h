//===- LinkedCompiler.h - The MLIR that is linked into misfold ------------===//

#ifndef MISFOLD_COMPILER_LINKED_LINKEDCOMPILER_H
#define MISFOLD_COMPILER_LINKED_LINKEDCOMPILER_H

#include "compiler/Compiler.h"
#include "compiler/linked/ContextCopier.h"
#include "compiler/linked/RewriteLog.h"

#include "mlir/IR/Action.h"
#include "mlir/Pass/PassManager.h"

namespace misfold {

/// Runs passes in this process, in an MLIRContext of its own. It sees each
/// attempt at a pattern through MLIR's action handler.
class LinkedCompiler : public Compiler {
public:
  LinkedCompiler();
  LinkedCompiler(const LinkedCompiler &) = delete;

  Error loadPlugin(const std::string &path);
  mlir::MLIRContext &ownContext() { return context; }

  /// A copy of `program` in this compiler's context.
  OwningOpRef<ModuleOp> load(ModuleOp program) { return copier.copy(program); }

  const CompilerDescription &describe() const override { return description; }
  std::optional<Failure> run(const Step &step, ModuleOp module) override;
  TraceResult trace(const Step &step, ModuleOp module,
                    SnapshotJudge judge) override;
  void traceFolds(ModuleOp module, SnapshotJudge judge) override;
  void recordRewrites() override { log.start(); }
  Rewrites takeRewrites() override { return log.take(); }
  PatternsByDialect canonicalizationPatterns() override;
  void warmUp(const Step &step) override;
  Expected<Step> nest(const Step &step) override;

private:
  Expected<mlir::PassManager &> passManagerFor(const Step &step);
  mlir::LogicalResult runScript(const Step &step, ModuleOp module);
  void handleAction(function_ref<void()> perform,
                    const mlir::tracing::Action &action);

  CompilerDescription description;
  mlir::MLIRContext context;
  ContextCopier copier;
  RewriteLog log;
  /// A pass collects its patterns when it first runs, so managers are kept, by
  /// Step::pipelineElement().
  llvm::StringMap<std::unique_ptr<mlir::PassManager>> passManagers;
  /// The first error diagnostic of the current step.
  std::string firstError;
  /// Set during trace(). It is called before each attempt at a pattern with no
  /// names, and after it with the names of the pattern and of its root op.
  function_ref<void(StringRef pattern, StringRef op)> observe;
  /// The number of dialect conversions and patterns that are in progress.
  int nesting = 0;
  /// The current step has run the greedy driver or a dialect conversion, both
  /// of which fold ops.
  bool ranFoldingDriver = false;
};

} // namespace misfold

#endif // MISFOLD_COMPILER_LINKED_LINKEDCOMPILER_H
