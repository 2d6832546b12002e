//===- Schedule.cpp - Which op of a transform schedule went wrong ---------===//

#include "oracles/blame/Schedule.h"

#include "oracles/blame/FaultSearch.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

using namespace mlir;

namespace misfold {

/// The ops of the named sequence that `step` starts at. Empty if the sequence
/// yields values, since it could then not be cut short.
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
  FaultSearch search(setup, expectation, FaultSearch::Steps, module);
  for (auto [last, op] : llvm::enumerate(whole)) {
    std::string name = op->getName().getStringRef().str();
    if (op == whole.back())
      return name;
    OwningOpRef<ModuleOp> copy = module.clone();
    SmallVector<Operation *> ops = scheduleOf(step, *copy);
    while (ops.size() > last + 1)
      ops.pop_back_val()->erase();
    std::optional<Failure> failure = setup.compilers.run(step, *copy);
    bool isWrong =
        isFinding(search({last, {}, failure ? nullptr : *copy, failure}));
    // Invalid IR may refer to freed values, so it is not safe to erase.
    if (failure)
      (void)copy.release();
    if (isWrong)
      return name;
  }
  return "";
}

} // namespace misfold
