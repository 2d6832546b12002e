//===- Rules.h - Generator rules for the vector dialect -------------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_VECTOR_RULES_H
#define MISFOLD_GENERATORS_DIALECTS_VECTOR_RULES_H

#include "generators/engine/Rule.h"

namespace misfold::vectors {

#define MISFOLD_RULES "generators/dialects/vector/Rules.def"
#include "generators/engine/DeclareRules.h"

} // namespace misfold::vectors

#endif // MISFOLD_GENERATORS_DIALECTS_VECTOR_RULES_H
