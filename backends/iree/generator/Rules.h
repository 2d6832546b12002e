//===- Rules.h - The generator rules for IREE's ops -----------------------===//

#ifndef MISFOLD_BACKENDS_IREE_GENERATOR_RULES_H
#define MISFOLD_BACKENDS_IREE_GENERATOR_RULES_H

#include "generators/engine/Rule.h"

namespace misfold {

extern const ProjectRules ireeRules;

} // namespace misfold

#endif // MISFOLD_BACKENDS_IREE_GENERATOR_RULES_H
