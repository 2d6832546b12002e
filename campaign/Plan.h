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
  Recipe tuning;
};

struct Plan {
  std::vector<const Family *> families;
  std::vector<const TargetEntry *> targets;
  /// Replaces the random recipes.
  std::optional<Recipe> passes;
  /// Replaces the random tunings.
  std::optional<Recipe> tuning;
  uint64_t seed = 0;
  Allowances allowances;
  /// The folder to save the gpu target's cases in, if any.
  std::string bundle;
  Omissions omitted;
  /// The flags that select the compiler under test.
  std::string compilerFlags;

  /// The gpu target, if it is among `targets`.
  const Target *gpu() const;
  bool isBundled(const Draw &draw) const {
    return !bundle.empty() && draw.target == gpu();
  }

  /// Case `index` of the run. It depends on nothing but the plan.
  Draw draw(uint64_t index) const;
  Generated generate(mlir::MLIRContext &context, const Draw &draw) const;
  /// Generates case `index`. While its target has no work in the program, the
  /// choices are drawn again; `settled` is left with the last.
  Generated generate(mlir::MLIRContext &context, uint64_t index,
                     Draw &settled) const;
  /// The `misfold gen` command that prints case `index`.
  std::string commandFor(uint64_t index) const;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_PLAN_H
