//===- Tracer.h - Watching the rewrites inside one step -------------------===//

#ifndef MISFOLD_ORACLES_BLAME_TRACER_H
#define MISFOLD_ORACLES_BLAME_TRACER_H

#include "oracles/judge/Judge.h"

namespace misfold {

/// `module`, which may be invalid, as text. Empty if it is not safe to print.
std::string printSuspect(ModuleOp module);

/// A Compiler::PatternHook that verifies and evaluates the module after each
/// change. The culprit is the last rewrite that took it from right to wrong,
/// since a pass may repair what it breaks on the way.
class Tracer {
public:
  /// Without an `expectation` only invalid IR is wrong. No valid IR excuses a
  /// crash.
  Tracer(const Setup &setup, const Expectation *expectation, ModuleOp module);

  void operator()(StringRef pattern, StringRef op,
                  function_ref<void()> attempt);

  /// After a step that went wrong: the pattern or fold, and its op. Both are
  /// empty if neither is to blame.
  Culprit finish();

  /// What was wrong with the module just after the culprit, if it still is; and
  /// the IR around it, if the setup keeps that.
  const Judgement &firstFault() const { return fault; }

  /// A fold is no action, so it cannot be watched. This folds the last IR that
  /// was right, one op at a time, to see whether that breaks it or the process.
  Culprit findFold();

private:
  void observe(StringRef pattern, StringRef op);
  Judgement examine(ModuleOp candidate);
  void keepIR(ModuleOp right, ModuleOp wrong);
  std::optional<Culprit>
      foldInOrder(SmallVector<Operation *> (*order)(ModuleOp));

  Compiler &compiler;
  bool keepsIR;
  const Expectation *expectation;
  ModuleOp module;
  uint64_t fingerprint;
  OwningOpRef<ModuleOp> lastRight;
  /// Set while the module is wrong. Its pattern is empty if the change came
  /// between two patterns.
  std::optional<Culprit> suspect;
  Judgement fault;
  int changes = 0;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_BLAME_TRACER_H
