//===- RewriteLog.h - What a recipe has really done to a program ----------===//
//
// This is the fuzzer's feedback, in place of edge coverage, which a release
// build of MLIR does not have.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_COMPILER_LINKED_REWRITELOG_H
#define MISFOLD_COMPILER_LINKED_REWRITELOG_H

#include "ir/case/Recipe.h"

#include "mlir/IR/PatternMatch.h"

#include <map>
#include <set>

namespace misfold {

struct Rewrites {
  /// The patternName() of each pattern that has changed the IR, and for each
  /// op that `canonicalize` has folded, "fold of" and its name.
  std::set<std::string> patterns;
  /// The names of the steps that have changed the IR, and of the others.
  std::vector<std::string> activeSteps, idleSteps;
  /// Each is a hash of a rewrite with one thing about it: a trait of the op
  /// that it was rooted at, or the pattern that it follows.
  std::set<uint32_t> features;
  /// By the hash of each rewrite alone, the first step in which it was made.
  std::map<uint32_t, uint32_t> firstSteps;
};

/// Is told by the Compiler what it does, and is `canonicalize`'s listener. Any
/// other pass shows only its attempts at patterns, so there a fingerprint of
/// the IR tells which of them have changed it.
class RewriteLog : public mlir::RewriterBase::Listener {
public:
  /// Logs the steps of recipes from now until take().
  void start();
  Rewrites take();

  void beginStep(const Step &step, ModuleOp payload);
  /// Is not called after a step that has failed.
  void endStep(const Step &step);
  /// Makes an `attempt` at a pattern.
  void watch(StringRef debugName, Operation *root, bool isInConversion,
             function_ref<void()> attempt);

private:
  using Traits = SmallVector<uint64_t, 12>;

  void notifyPatternBegin(const mlir::Pattern &pattern,
                          Operation *root) override;
  void notifyPatternEnd(const mlir::Pattern &pattern,
                        mlir::LogicalResult status) override;
  void notifyOperationInserted(Operation *op,
                               mlir::OpBuilder::InsertPoint) override;
  void notifyOperationModified(Operation *op) override;
  using Listener::notifyOperationReplaced;
  void notifyOperationReplaced(Operation *op, ValueRange) override;
  void notifyOperationErased(Operation *op) override;

  void describe(Operation *root);
  void noteFold(Operation *op);
  void notePattern(StringRef debugName, bool isForOneOp);
  void note(StringRef rewrite, ArrayRef<uint64_t> traits);

  Rewrites log;
  bool isOn = false;

  /// The step under way; the module is null if that is not being logged.
  ModuleOp module;
  bool isListening = false, isInPattern = false, isReplacing = false,
       hasFired = false;
  int watched = 0;
  uint64_t before = 0;
  /// A pattern follows the one that made its root. Where no listener tells
  /// that, it follows the last one of the step.
  uint64_t lastPattern = 0;
  llvm::DenseMap<Operation *, uint64_t> makers;
  const mlir::Pattern *running = nullptr;
  /// The traits of each op that it started with, by one hash of them all.
  llvm::DenseMap<uint64_t, Traits> opsBefore;

  /// The root of the last attempt, while the IR has not changed since.
  Operation *described = nullptr;
  StringRef rootName;
  /// The first pattern that was attempted on it.
  std::string firstAttempt;
  Traits rootTraits;
  uint64_t fingerprint = 0;
};

} // namespace misfold

#endif // MISFOLD_COMPILER_LINKED_REWRITELOG_H
