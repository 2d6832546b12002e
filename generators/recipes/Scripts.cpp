//===- Scripts.cpp - The parts that scripts share -------------------------===//

#include "generators/recipes/StepRule.h"

namespace misfold {

std::string selecting(Operation *op) {
  // `match` gives the ops in the order of this walk.
  int earlier = 0;
  op->getParentOfType<ModuleOp>().walk([&](Operation *other) {
    earlier += other != op && other->getName() == op->getName();
    return other == op ? mlir::WalkResult::interrupt()
                       : mlir::WalkResult::advance();
  });
  // The rest are in the functions that a test adds, or come later.
  std::string results = earlier ? formatv("%earlier:{0}, %op, %rest", earlier)
                                : std::string("%op, %rest");
  SmallVector<StringRef> types(earlier + 2, "!transform.any_op");
  return formatv("%all = transform.structured.match ops{{[\"{0}\"]} in %root : "
                 "(!transform.any_op) -> !transform.any_op\n"
                 "{1} = transform.split_handle %all {{overflow_result = {2}, "
                 "fail_on_payload_too_small = false} : (!transform.any_op) -> "
                 "({3})\n",
                 op->getName(), results, earlier + 1, llvm::join(types, ", "));
}

std::string applyingPatterns(ArrayRef<std::string> sets) {
  std::string text = "%functions = transform.structured.match "
                     "ops{[\"func.func\"]} in %root : (!transform.any_op) -> "
                     "!transform.any_op\n"
                     "transform.apply_patterns to %functions {\n";
  for (const std::string &set : sets)
    text += "  transform.apply_patterns." + set + "\n";
  return text + "} : !transform.any_op\n";
}

} // namespace misfold
