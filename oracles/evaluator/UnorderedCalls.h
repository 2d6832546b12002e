//===- UnorderedCalls.h - Calls to external functions in no set order -----===//
//
// The iterations of a linalg op or a parallel loop have no order, and so their
// calls have none. Such a callee always returns the same values, and only the
// arguments of its calls are compared, and not their order.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_UNORDEREDCALLS_H
#define MISFOLD_ORACLES_EVALUATOR_UNORDEREDCALLS_H

#include "oracles/evaluator/Machine.h"

#include "llvm/ADT/StringSet.h"

namespace misfold {

/// The external functions that `module` calls from the region of a structured
/// op or of a parallel loop, each with an "@" before its name.
llvm::StringSet<> findUnorderedCallees(ModuleOp module);

/// Sorts Machine::unorderedCalls by their arguments, and appends them to
/// Machine::events.
void recordUnorderedCalls(Machine &m);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_UNORDEREDCALLS_H
