//===- Rewrite.cpp - The target that only evaluates -----------------------===//

#include "backends/Targets.h"
#include "oracles/evaluator/Evaluator.h"

namespace misfold {

namespace {
class Rewrite : public Target {
  StringRef name() const override { return "rewrite"; }

  bool runsCode() const override { return false; }

  Recipe lowering(ModuleOp, const Recipe &) const override { return {}; }

  std::vector<Outcome> execute(const Case &source, ModuleOp lowered,
                               ArrayRef<Tensors> inputSets,
                               const CompilerSet &) const override {
    std::vector<Outcome> outcomes;
    for (const Tensors &inputs : inputSets)
      outcomes.push_back(
          evaluateRewritten(*source.module, lowered, source.entry, inputs));
    return outcomes;
  }
};
} // namespace

const Target &rewriteTarget() {
  static const Rewrite target;
  return target;
}

std::vector<TargetEntry> rewriteTargets(DeviceKind) {
  return {{rewriteTarget(), /*share=*/80, /*checksByDefault=*/true}};
}

} // namespace misfold
