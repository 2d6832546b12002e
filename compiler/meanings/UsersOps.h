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

  /// False if the tool says that it has no op called `name`.
  bool mayHaveOp(StringRef name) const;

  const OpMeaning &lookup(Operation *op) override;
  bool isValid(Operation *op) override { return find(op).isValid; }
  void prefetch(function_ref<void()> work) override;

private:
  struct Instance : OpMeaning {
    bool isValid = true;
    /// The outlined op; and once it is lowered, the home of `function`.
    OwningOpRef<ModuleOp> module;
  };

  const Instance &find(Operation *op);
  const Instance &findOutlined(Operation *op, bool keepsConstants);
  void resolve(ArrayRef<Instance *> batch);
  Error lower(Instance &instance);

  Compiler &tool;
  mlir::MLIRContext &context;
  /// By the text of the outlined op.
  std::map<std::string, Instance> instances;
  /// A quicker way to the same, by the addresses of the op's name, types and
  /// attributes, for ops whose meaning depends on nothing else.
  std::map<std::vector<const void *>, const Instance *> shortcuts;
  /// During prefetch(), the instances that have yet to be resolved.
  std::optional<std::vector<Instance *>> deferred;
};

} // namespace misfold

#endif // MISFOLD_COMPILER_MEANINGS_USERSOPS_H
