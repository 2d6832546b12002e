//===- Plan.h - What a run is to do ---------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_PLAN_H
#define MISFOLD_CAMPAIGN_PLAN_H

#include "backends/Targets.h"
#include "generators/Generator.h"
#include "oracles/judge/Judge.h"

namespace misfold {

/// What one case is made from, and where it runs.
struct Draw {
  const Family *family = nullptr;
  const Target *target = nullptr;
  Bytes choices;
};

struct Plan {
  std::vector<const Family *> families;
  std::vector<const TargetEntry *> targets;
  /// Replaces the random recipes.
  std::optional<Recipe> passes;
  uint64_t seed = 0;
  Allowances allowances;

  /// Case `index` of the run. It depends on nothing but the plan.
  Draw draw(uint64_t index) const;
  Generated generate(mlir::MLIRContext &context, const Draw &draw) const;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_PLAN_H
