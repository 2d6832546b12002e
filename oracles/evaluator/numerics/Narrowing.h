//===- Narrowing.h - TOSA ops that a pass may narrow to 32 bits -----------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_NUMERICS_NARROWING_H
#define MISFOLD_ORACLES_EVALUATOR_NUMERICS_NARROWING_H

#include "oracles/evaluator/Machine.h"

namespace misfold {

/// i32 for i64 and f32 for f64, if `profile` allows TOSA ops to be narrowed in
/// that way (as the `tosa-narrow-*` passes do). Otherwise `type` itself.
ElementType narrowed(const Profile &profile, ElementType type);

/// Whether the machine's profile lets `op` compute in a narrower type.
bool mayBeNarrowed(const Machine &m, Operation *op);

/// Runs `op` twice, as written and in the narrower type, and sets its results
/// to cover both. An element is unknown if it depends on a value that does not
/// fit the narrower type, or is an integer on which the two runs differ.
void runInEitherWidth(Machine &m, Operation *op, const Semantics &semantics);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_NUMERICS_NARROWING_H
