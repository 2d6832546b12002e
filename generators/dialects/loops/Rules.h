//===- Rules.h - Generator rules for scf and affine -----------------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_LOOPS_RULES_H
#define MISFOLD_GENERATORS_DIALECTS_LOOPS_RULES_H

#include "generators/engine/Program.h"

namespace misfold::rules {

#define MISFOLD_RULES "generators/dialects/loops/Rules.def"
#include "generators/engine/DeclareRules.h"

} // namespace misfold::rules

#endif // MISFOLD_GENERATORS_DIALECTS_LOOPS_RULES_H
