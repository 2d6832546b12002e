//===- Schedule.cpp - Which op of a transform schedule went wrong ---------===//

#include "oracles/blame/Schedule.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

using namespace mlir;

namespace misfold {

/// The ops of the sequence that `step` starts at, if it yields nothing.
static SmallVector<Operation *> scheduleOf(const Step &step, ModuleOp module) {
  StringRef entry =
      StringRef(step.options).split("entry-point=").second.split(' ').first;
  SmallVector<Operation *> ops;
  module.walk([&](transform::NamedSequenceOp sequence) {
    if (ops.empty() && !sequence.isExternal() &&
        sequence.getName() == (entry.empty() ? "__transform_main" : entry) &&
        sequence.getResultTypes().empty())
      for (Operation &op : sequence.getBody().front().without_terminator())
        ops.push_back(&op);
  });
  return ops;
}

std::string findTransformOp(const Setup &setup, const Step &step,
                            ModuleOp module, const Expectation *expectation) {
  SmallVector<Operation *> whole = scheduleOf(step, module);
  for (auto [last, op] : llvm::enumerate(whole)) {
    std::string name = op->getName().getStringRef().str();
    if (op == whole.back())
      return name;
    OwningOpRef<ModuleOp> copy = module.clone();
    SmallVector<Operation *> ops = scheduleOf(step, *copy);
    while (ops.size() > last + 1)
      ops.pop_back_val()->erase();
    if (std::optional<Failure> failure = setup.compiler.apply(step, *copy)) {
      // Invalid IR may not be safe to erase.
      (void)copy.release();
      if (isFinding(failure->verdict))
        return name;
    } else if (expectation && isFinding(expectation->compare(*copy).verdict)) {
      return name;
    }
  }
  return "";
}

} // namespace misfold
