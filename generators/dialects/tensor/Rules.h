//===- Rules.h - Generator rules for tensor, linalg, arith and math -------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_TENSOR_RULES_H
#define MISFOLD_GENERATORS_DIALECTS_TENSOR_RULES_H

#include "generators/engine/Rule.h"

namespace misfold::rules {

#define MISFOLD_RULES "generators/dialects/tensor/Rules.def"
#include "generators/engine/DeclareRules.h"

} // namespace misfold::rules

#endif // MISFOLD_GENERATORS_DIALECTS_TENSOR_RULES_H
