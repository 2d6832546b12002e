//===- Vector.h - Masks, and vectors in memory ----------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DIALECTS_VECTOR_H
#define MISFOLD_ORACLES_EVALUATOR_DIALECTS_VECTOR_H

#include "oracles/evaluator/Machine.h"

namespace misfold {

/// Whether `lane` of `mask` is set. With no mask, every lane is.
bool isSet(Machine &m, Value mask, Indices lane);

/// The mask of the `vector.mask` around `op`, if there is one.
Value maskAround(Operation *op);

/// Sets `result` to the elements of `memory` from `start` on.
void loadVector(Machine &m, Value result, const Array &memory, Indices start);
void storeVector(Machine &m, Value vector, const Array &memory, Indices start);

/// The scalars of `memref`. If it holds vectors, their dimensions follow its
/// own.
Array lanesOf(Machine &m, Value memref);
/// The memref of `rank` whose vectors are the other dimensions of `lanes`.
Array groupLanes(Array lanes, size_t rank);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DIALECTS_VECTOR_H
