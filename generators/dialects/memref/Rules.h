//===- Rules.h - Generator rules for memref and bufferization -------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_MEMREF_RULES_H
#define MISFOLD_GENERATORS_DIALECTS_MEMREF_RULES_H

#include "generators/engine/Program.h"

namespace misfold::rules::buffers {

// Views.cpp
void subview(Program &p);
void cast(Program &p);
void expandShape(Program &p);
void collapseShape(Program &p);
void transpose(Program &p);
void reinterpretCast(Program &p);
void reshape(Program &p);
void stridedMetadata(Program &p);
void dim(Program &p);

// Accesses.cpp
void load(Program &p);
void store(Program &p);
void atomicUpdate(Program &p);
void copy(Program &p);
void structured(Program &p);
void toTensor(Program &p);

// Lifetimes.cpp
/// A small alloca whose elements are updated in loops and branches.
void variable(Program &p);
/// A temporary buffer that is allocated, used and usually freed.
void scratch(Program &p);
/// One of two buffers, chosen at run time by a select, a branch or a loop, and
/// then written.
void choice(Program &p);
void allocTensor(Program &p);

} // namespace misfold::rules::buffers

#endif // MISFOLD_GENERATORS_DIALECTS_MEMREF_RULES_H
