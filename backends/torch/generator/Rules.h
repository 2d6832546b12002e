//===- Rules.h - The generator rules for torch-mlir's ops -----------------===//

#ifndef MISFOLD_BACKENDS_TORCH_GENERATOR_RULES_H
#define MISFOLD_BACKENDS_TORCH_GENERATOR_RULES_H

#include "generators/engine/Rule.h"

namespace misfold {

extern const ProjectRules torchRules;

} // namespace misfold

#endif // MISFOLD_BACKENDS_TORCH_GENERATOR_RULES_H
