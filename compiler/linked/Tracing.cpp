//===- Tracing.cpp - Snapshots after each pattern and fold ----------------===//

#include "compiler/linked/LinkedCompiler.h"
#include "ir/verdict/CrashContext.h"
#include "ir/verdict/Fingerprint.h"
#include "ir/verdict/Validity.h"

#include "mlir/IR/Iterators.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace misfold {

/// A pass that makes more changes than this is probably in an endless loop.
static constexpr size_t maxSnapshots = 2000;
/// Judging each snapshot takes far longer than the step itself, which has
/// already run once within the usual time limit.
static constexpr double tracingSeconds = 60;

/// Has a crash from here on blamed on `rewrite`.
static void suspect(const Culprit &rewrite) {
  crashContext().suspectPattern = rewrite.pattern;
  crashContext().suspectOp = rewrite.op;
}

TraceResult LinkedCompiler::trace(const Step &step, ModuleOp module,
                                  SnapshotJudge judge) {
  llvm::SaveAndRestore limit(crashContext().timeLimit,
                             crashContext().timeLimit + tracingSeconds);
  uint64_t fingerprint = fingerprintOf(module);
  size_t count = 0;
  bool isWrong = false;
  auto showIfChanged = [&](StringRef pattern, StringRef op) {
    if (std::exchange(fingerprint, fingerprintOf(module)) == fingerprint ||
        ++count > maxSnapshots)
      return;
    // If the rewrite has broken the IR, the verifier or a later pattern may
    // crash. So it is the suspect from now until the IR is right again.
    Culprit rewrite{.pattern = pattern.str(), .op = op.str()};
    if (!isWrong)
      suspect(rewrite);
    isWrong = isFinding(judge({count, rewrite, module, findInvalidIR(module)}));
    if (!isWrong)
      suspect({});
  };

  llvm::SaveAndRestore<decltype(observe)> observing(observe, showIfChanged);
  std::optional<Failure> failure = run(step, module);
  if (!failure || isFinding(failure->verdict)) {
    PhaseScope phase(Phase::Compile);
    showIfChanged("", "");
  }
  return {failure, ranFoldingDriver && count <= maxSnapshots};
}

/// The ops of `module`, with nested ops before their parent, so that erasing an
/// op never erases one that is later in the list.
template <typename Direction>
static SmallVector<Operation *> opsOf(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk<WalkOrder::PostOrder, Direction>(
      [&](Operation *op) { ops.push_back(op); });
  ops.pop_back();
  return ops;
}

/// Folds the ops of a copy of `module` in `order`, until none folds. Returns
/// whether `judge` has found a fold wrong. `count` numbers the snapshots.
static bool foldInOrder(ModuleOp module,
                        SmallVector<Operation *> (*order)(ModuleOp),
                        size_t &count, SnapshotJudge judge) {
  GreedyRewriteConfig config;
  config.setStrictness(GreedyRewriteStrictness::ExistingOps)
      .enableConstantCSE(false);
  FrozenRewritePatternSet noPatterns;
  OwningOpRef<ModuleOp> copy = module.clone();
  for (bool hasFolded = true; hasFolded && count <= maxSnapshots;) {
    hasFolded = false;
    for (Operation *op : order(*copy)) {
      Culprit fold{.pattern = foldRewrite,
                   .op = op->getName().getStringRef().str()};
      suspect(fold);
      bool changed = false;
      (void)applyOpPatternsGreedily(op, noPatterns, config, &changed);
      if (!changed)
        continue;
      hasFolded = true;
      std::optional<Failure> invalid = findInvalidIR(*copy);
      bool isWrong = isFinding(judge({++count, fold, *copy, invalid}));
      // Invalid IR may refer to freed values, so it is not safe to erase.
      if (invalid)
        (void)copy.release();
      if (isWrong || invalid)
        return isWrong;
    }
  }
  return false;
}

// MLIR has no action for a fold, so trace() cannot watch one. The folds are
// replayed here instead.
void LinkedCompiler::traceFolds(ModuleOp module, SnapshotJudge judge) {
  llvm::SaveAndRestore limit(crashContext().timeLimit,
                             crashContext().timeLimit + tracingSeconds);
  PhaseScope phase(Phase::Compile);
  size_t count = 0;
  // A fold may go wrong only before its operands are folded, or only after.
  if (foldInOrder(module, opsOf<ForwardIterator>, count, judge) ||
      foldInOrder(module, opsOf<ReverseIterator>, count, judge))
    return;
  // Or only once equal constants are one value, as the greedy driver makes
  // them.
  suspect({});
  OwningOpRef<ModuleOp> merged = module.clone();
  GreedyRewriteConfig config;
  config.enableFolding(false).setRegionSimplificationLevel(
      GreedySimplifyRegionLevel::Disabled);
  (void)applyPatternsGreedily(*merged, FrozenRewritePatternSet(), config);
  foldInOrder(*merged, opsOf<ForwardIterator>, count, judge);
}

} // namespace misfold
