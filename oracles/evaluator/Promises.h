//===- Promises.h - What a program tells its compiler of a value ----------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_PROMISES_H
#define MISFOLD_ORACLES_EVALUATOR_PROMISES_H

#include "oracles/evaluator/Machine.h"

namespace misfold {

/// One row of IREE's `util.assume.int`, for one operand.
struct Assumption {
  uint64_t least = 0, most = UINT64_MAX, divisor = 1;

  bool holdsOf(uint64_t x) const {
    return least <= x && x <= most && (divisor ? x % divisor : x) == 0;
  }
};

/// The rows for each operand. One row must hold of all operands; an operand
/// that has only one has it in every row.
std::vector<std::vector<Assumption>> assumptionsOf(Operation *op);

/// Requires what the attributes of `op`, in a Triton kernel, say of its result.
void checkHints(Machine &m, Operation *op);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_PROMISES_H
