//===- Rules.h - The generator rules for StableHLO ------------------------===//

#ifndef MISFOLD_BACKENDS_XLA_GENERATOR_RULES_H
#define MISFOLD_BACKENDS_XLA_GENERATOR_RULES_H

#include "generators/engine/Rule.h"

namespace misfold {

extern const ProjectRules stablehloRules;

namespace stablehlo_rules {
void gather(Program &p);
void scatter(Program &p);
void dynamicSlice(Program &p);
void dynamicUpdateSlice(Program &p);
void loopOverSlices(Program &p);
void attention(Program &p);
} // namespace stablehlo_rules

} // namespace misfold

#endif // MISFOLD_BACKENDS_XLA_GENERATOR_RULES_H
