//===- Rules.h - Generator rules for scf and affine -----------------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_LOOPS_RULES_H
#define MISFOLD_GENERATORS_DIALECTS_LOOPS_RULES_H

#include "generators/engine/Program.h"

namespace misfold::rules {

// Sequential.cpp
void scfFor(Program &p);
void scfWhile(Program &p);
void affineFor(Program &p);
/// An `scf.for` whose tensor iter_args change size between iterations.
void resizingFor(Program &p);
void branches(Program &p);

// Parallel.cpp
void parallelReductions(Program &p);
void forallTiles(Program &p);

// Indices.cpp
void affineIndex(Program &p);
void delinearizeIndex(Program &p);
void linearizeIndex(Program &p);

// BufferLoops.cpp
void affineBufferLoops(Program &p);
void scfBufferLoops(Program &p);

} // namespace misfold::rules

#endif // MISFOLD_GENERATORS_DIALECTS_LOOPS_RULES_H
