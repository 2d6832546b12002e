//===- Rules.h - Generator rules for tosa ---------------------------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_TOSA_RULES_H
#define MISFOLD_GENERATORS_DIALECTS_TOSA_RULES_H

#include "generators/dialects/tosa/Operands.h"

namespace misfold::tosa_rules {

#define MISFOLD_RULES "generators/dialects/tosa/Rules.def"
#include "generators/engine/DeclareRules.h"

} // namespace misfold::tosa_rules

#endif // MISFOLD_GENERATORS_DIALECTS_TOSA_RULES_H
