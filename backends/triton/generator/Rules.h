//===- Rules.h - The generator rules for Triton's ops ---------------------===//

#ifndef MISFOLD_BACKENDS_TRITON_GENERATOR_RULES_H
#define MISFOLD_BACKENDS_TRITON_GENERATOR_RULES_H

#include "generators/engine/Rule.h"

namespace misfold {

extern const ProjectRules tritonRules;

} // namespace misfold

#endif // MISFOLD_BACKENDS_TRITON_GENERATOR_RULES_H
