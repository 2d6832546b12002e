//===- OpMeanings.h - The meaning of a user's own ops ---------------------===//

#ifndef MISFOLD_IR_CASE_OPMEANINGS_H
#define MISFOLD_IR_CASE_OPMEANINGS_H

#include "ir/MLIR.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace misfold {

/// What one op computes, given its types and attributes.
struct OpMeaning {
  /// Takes the inputsOf() the op, and returns its results. A type that misfold
  /// lacks may be replaced by one that it knows. Null if the op has no meaning.
  mlir::func::FuncOp function;
  /// If `function` is null, the message that tells the user why.
  std::string obstacle;
};

/// The obstacle for an op to which the user has not tried to give a meaning.
inline constexpr const char *opIsUnknown =
    "the evaluator does not know this op; give it a meaning with "
    "--reference-passes or --definitions";

/// Gives the evaluator a function for each op that it does not know itself.
class OpMeanings {
public:
  virtual ~OpMeanings() = default;

  /// The meanings of the ops in `context`; null if none have been attached.
  static OpMeanings *of(mlir::MLIRContext *context);
  /// This object must outlive its use through `context`.
  void attachTo(mlir::MLIRContext &context);

  virtual const OpMeaning &lookup(Operation *op) = 0;
  /// Whether the user's verifier accepts `op`.
  virtual bool isValid(Operation *op) = 0;
  /// Calls `work`, with the answers that it asks for found in a few batches. To
  /// learn the questions, it first calls `work` with placeholders for answers.
  virtual void prefetch(function_ref<void()> work) = 0;
};

/// lookup() in the meanings of the op's context, if it has any.
const OpMeaning &meaningOf(Operation *op);

/// The operands of `op`, and then the outer values that its regions use.
SmallVector<Value> inputsOf(Operation *op);

inline constexpr llvm::StringLiteral outlinedName = "misfold_op";

/// A module with the function `outlinedName`, which runs a copy of `op` on its
/// arguments, the inputsOf() the op. The symbols that `op` needs are copied
/// too. With `keepsConstants`, so are the constants among the inputs.
OwningOpRef<ModuleOp> outline(Operation *op, bool keepsConstants = false);

/// The copy of the op in a module from outline().
Operation *outlinedOp(ModuleOp module);

/// The properties and the attributes of `op`, registered or not, in one list.
mlir::NamedAttrList attributesOf(Operation *op);

} // namespace misfold

#endif // MISFOLD_IR_CASE_OPMEANINGS_H
