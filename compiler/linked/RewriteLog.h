//===- RewriteLog.h - Recording the rewrites that a recipe makes ----------===//
//
// This is the fuzzer's feedback, in place of edge coverage, which a release
// build of MLIR does not have.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_COMPILER_LINKED_REWRITELOG_H
#define MISFOLD_COMPILER_LINKED_REWRITELOG_H

#include "compiler/Rewrites.h"
#include "ir/case/Recipe.h"

#include "mlir/IR/PatternMatch.h"

#include <map>
#include <set>

namespace misfold {

/// Records which patterns and folds fire, and on what kinds of op. For
/// `canonicalize` the log is the rewriter's listener. Other passes take no
/// listener, and LinkedCompiler can only report each attempt at a pattern. For
/// those, the log compares fingerprints of the IR to see whether the attempt
/// changed anything.
class RewriteLog : public mlir::RewriterBase::Listener {
public:
  /// Logs the steps of recipes from now until take().
  void start();
  Rewrites take();

  void beginStep(const Step &step, ModuleOp payload, bool isUsers);
  /// Not called if the step has failed.
  void endStep(const Step &step);
  /// Calls `attempt`, which tries a pattern on `root`, and records the pattern
  /// if it fired.
  void watch(StringRef debugName, Operation *root, bool isInConversion,
             function_ref<void()> attempt);

private:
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

  Rewrites log;
  bool isUsersStep = false;
  bool isOn = false;

  /// The module of the current step; null if the step is not being logged.
  ModuleOp module;
  bool isListening = false, isInPattern = false, isReplacing = false,
       hasFired = false;
  int watched = 0;
  uint64_t before = 0;
  /// Feedback also rewards new pairs of a pattern and its predecessor. With a
  /// listener, the predecessor is the pattern that created the root op, from
  /// `makers`. Without one, it is `lastPattern`, the last to fire in the
  /// step.
  uint64_t lastPattern = 0;
  llvm::DenseMap<Operation *, uint64_t> makers;
  const mlir::Pattern *running = nullptr;
  /// The traits of the ops that the step started with, by combinedHash().
  llvm::DenseMap<uint64_t, Traits> opsBefore;

  /// The op that rootName and rootTraits describe. Null once the IR has
  /// changed.
  Operation *described = nullptr;
  StringRef rootName;
  /// The name of the first pattern that was attempted on `described`.
  std::string firstAttempt;
  Traits rootTraits;
  uint64_t fingerprint = 0;
};

} // namespace misfold

#endif // MISFOLD_COMPILER_LINKED_REWRITELOG_H
