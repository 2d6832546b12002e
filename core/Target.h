//===- Target.h - A way to run a case -------------------------------------===//

#ifndef MISFOLD_CORE_TARGET_H
#define MISFOLD_CORE_TARGET_H

#include "core/Case.h"
#include "core/Judgement.h"
#include "values/Profile.h"

namespace misfold {

/// Takes the IR that a recipe left to its outputs. The implementations are in
/// backends/.
class Target {
public:
  virtual ~Target() = default;

  virtual StringRef name() const = 0;

  /// Whether it executes machine code, which may damage the process.
  virtual bool runsCode() const { return true; }

  /// How far this target's arithmetic may stray.
  virtual Profile profile() const { return {}; }

  /// The steps that make `module` ready for execute(). Blame and lit tests
  /// treat them as they do a recipe's.
  virtual Recipe lowering(ModuleOp module) const = 0;

  /// Runs the entry of `source` in `lowered`, once for each of `inputSets`.
  virtual std::vector<Outcome> execute(const Case &source, ModuleOp lowered,
                                       ArrayRef<Tensors> inputSets) const = 0;
};

} // namespace misfold

#endif // MISFOLD_CORE_TARGET_H
