//===- Narrowing.h - TOSA ops that a pass may make narrower ---------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_NARROWING_H
#define MISFOLD_ORACLES_EVALUATOR_NARROWING_H

#include "oracles/evaluator/Machine.h"

namespace misfold {

/// The type that `profile` lets a TOSA op compute in, in place of `type`.
ElementType narrowed(const Profile &profile, ElementType type);

/// Whether the machine's profile lets `op` compute in a narrower type.
bool mayBeNarrowed(const Machine &m, Operation *op);

/// Runs `op` as written and in the narrower type, and allows what either gives.
/// An element is unknown if it needs a value that the narrower type lacks.
void runInEitherWidth(Machine &m, Operation *op, const Semantics &semantics);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_NARROWING_H
