//===- Target.h - A way to run a case -------------------------------------===//

#ifndef MISFOLD_COMPILER_TARGET_H
#define MISFOLD_COMPILER_TARGET_H

#include "compiler/Compiler.h"
#include "ir/case/Case.h"
#include "ir/values/Profile.h"

namespace misfold {

class ForeignCompiler;

/// Takes the IR that a recipe left to its outputs. The implementations are in
/// backends/.
class Target {
public:
  virtual ~Target() = default;

  virtual StringRef name() const = 0;

  /// The project whose tools it needs, if any.
  std::optional<Project> project() const { return projectOfTarget(name()); }

  /// The compiler that execute() runs, if that has passes of its own.
  virtual const ForeignCompiler *foreign() const { return nullptr; }

  /// How many times the usual time its findings get for shrinking.
  virtual double slowness() const { return 1; }

  /// What it runs on: "host", "emulated" or "cuda".
  virtual StringRef device() const { return "host"; }

  /// A target that has less to it, on which many of this one's findings show
  /// too, and more quickly.
  virtual const Target *simpler() const { return nullptr; }

  /// Whether it executes machine code, which may damage the process.
  virtual bool runsCode() const { return true; }

  /// Whether `mlir-runner` can run what its lowering gives.
  virtual bool hasStockRunner() const { return true; }

  /// How far this target's arithmetic may stray.
  virtual Profile profile() const { return {}; }

  /// Whether a generated program has anything in it for this target to test.
  virtual bool hasWorkFor(ModuleOp) const { return true; }

  /// A Case::tuning at random. `below(n)` draws a number from 0 to n - 1.
  virtual Recipe drawTuning(function_ref<unsigned(unsigned)> /*below*/) const {
    return {};
  }

  /// Whether `step` of a tuning is a setting of this target, and no pass of
  /// MLIR's.
  virtual bool hasSetting(const Step & /*step*/) const { return false; }

  /// The steps that make `module` ready for execute(). Blame and lit tests
  /// treat them as they do a recipe's. After an interim step it is asked again.
  virtual Recipe lowering(ModuleOp module, const Recipe &tuning) const = 0;

  /// Runs the entry of `source` in `lowered`, once for each of `inputSets`.
  virtual std::vector<Outcome> execute(const Case &source, ModuleOp lowered,
                                       ArrayRef<Tensors> inputSets,
                                       const Compiler &compiler) const = 0;
};

} // namespace misfold

#endif // MISFOLD_COMPILER_TARGET_H
