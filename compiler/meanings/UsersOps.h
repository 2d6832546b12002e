//===- UsersOps.h - Meanings from definitions and reference passes --------===//

#ifndef MISFOLD_COMPILER_MEANINGS_USERSOPS_H
#define MISFOLD_COMPILER_MEANINGS_USERSOPS_H

#include "compiler/Compiler.h"
#include "compiler/meanings/Definitions.h"

#include <map>

namespace misfold {

/// Each op is taken out of its program, with outline(), and is then verified
/// and lowered by the user's tool on its own. So the meaning of an op does not
/// depend on its neighbours, and is found once for all the cases, snapshots and
/// shrinking candidates that have an op with the same types and attributes.
class UsersOps : public OpMeanings {
public:
  /// `tool` must not share this process, because the evaluator may ask for a
  /// meaning in the middle of a pass. The functions are kept in `context`.
  UsersOps(Compiler &tool, mlir::MLIRContext &context)
      : tool(tool), context(context) {}

  /// The reference passes are only for ops that have no definition. If they
  /// also stood in for one that does not fit, a typo would turn off its checks.
  Definitions definitions;
  Recipe referencePasses;
  /// If set, this earlier build runs the reference passes on each op that it
  /// knows. The lowering of the compiler under test is then judged against it.
  Compiler *baseline = nullptr;

  /// Whether the meaning of `op` is the lowering that `baseline` gives it.
  bool isFromBaseline(Operation *op) {
    return !referencePasses.empty() && find(op).isFromBaseline;
  }
  /// The meanings that `baseline` gives to the ops of `module`, as JSON for
  /// pin(). Empty if there are none.
  std::string baselineMeaningsIn(ModuleOp module);
  /// Gives those ops the same meanings again, whatever the baseline is now. A
  /// later baseline may have the bug too, and would make it look fixed.
  Error pin(StringRef meanings);

  /// False if the tool says that it has no op called `name`.
  bool mayHaveOp(StringRef name) const;

  const OpMeaning &lookup(Operation *op) override;
  bool isValid(Operation *op) override { return find(op).isValid; }
  void prefetch(function_ref<void()> work) override;

private:
  struct Instance : OpMeaning {
    bool isValid = true, isFromBaseline = false;
    /// The outlined op; and once it is lowered, the home of `function`.
    OwningOpRef<ModuleOp> module;
  };

  const Instance &find(Operation *op);
  const Instance &findOutlined(Operation *op, bool keepsConstants);
  void resolve(ArrayRef<Instance *> batch);
  bool baselineKnows(ModuleOp outlined);
  Error lower(Instance &instance, Compiler &lowerer);

  Compiler &tool;
  mlir::MLIRContext &context;
  /// By the text of the outlined op.
  std::map<std::string, Instance> instances;
  /// A quicker way to the same, by the addresses of the op's name, types and
  /// attributes, for ops whose meaning depends on nothing else.
  std::map<std::vector<const void *>, const Instance *> shortcuts;
  /// The answers of baselineKnows(), by the names of an op and its attributes.
  std::map<std::vector<std::string>, bool> keptByBaseline;
  /// During prefetch(), the instances that have yet to be resolved.
  std::optional<std::vector<Instance *>> deferred;
};

} // namespace misfold

#endif // MISFOLD_COMPILER_MEANINGS_USERSOPS_H
