//===- Rules.h - Generator rules for memref and bufferization -------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_MEMREF_RULES_H
#define MISFOLD_GENERATORS_DIALECTS_MEMREF_RULES_H

#include "generators/engine/Program.h"

namespace misfold::rules::buffers {

#define MISFOLD_RULES "generators/dialects/memref/Rules.def"
#include "generators/engine/DeclareRules.h"

} // namespace misfold::rules::buffers

#endif // MISFOLD_GENERATORS_DIALECTS_MEMREF_RULES_H
