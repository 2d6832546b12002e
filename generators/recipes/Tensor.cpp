//===- Tensor.cpp - Passes and patterns on tensors ------------------------===//

#include "generators/recipes/StepRule.h"

namespace misfold {

using Options = std::optional<std::string>;

static Options canonicalize(Situation &s) {
  return s.draw.chance(15) ? "top-down=false" : "";
}

static Options foldUnitDims(Situation &s) {
  return s.draw.chance(40) ? "use-rank-reducing-slices" : "";
}

/// The first is the simplest step of all.
static constexpr StepRule rules[] = {
    {"canonicalize", 100, "", canonicalize},
    {"cse", 8},
    {"linalg-generalize-named-ops", 15, "linalg."},
    {"linalg-specialize-generic-ops", 20, "linalg.generic"},
    {"linalg-fuse-elementwise-ops", 25, "linalg."},
    {"linalg-fold-unit-extent-dims", 20, "linalg. tensor.pad", foldUnitDims},
    {"fold-tensor-subset-ops", 10, "tensor.extract_slice tensor.insert_slice"},
};

static constexpr PatternSet patternSets[] = {
    {"tensor.fold_tensor_empty", 4, "tensor.empty"},
};

StepTable tensorSteps() { return {rules, patternSets}; }

} // namespace misfold
