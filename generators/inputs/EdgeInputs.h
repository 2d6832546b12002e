//===- EdgeInputs.h - Inputs on which rewrites tend to go wrong -----------===//

#ifndef MISFOLD_GENERATORS_INPUTS_EDGEINPUTS_H
#define MISFOLD_GENERATORS_INPUTS_EDGEINPUTS_H

#include "generators/inputs/MakeInputs.h"
#include "ir/case/Case.h"

namespace misfold {

/// Makes more input sets for `testCase` by changing its first one. In some
/// sets, arguments equal each other, a limit of their type, or one of the
/// program's constants or its neighbours. In others, several memref arguments
/// share one buffer. Sets that the evaluator fails on are dropped, and a
/// program that takes longer to evaluate gets fewer sets. Argument `i` keeps
/// its value if `isFixed(i)`.
InputSearchResult makeEdgeInputs(const Case &testCase, uint64_t seed,
                                 function_ref<bool(size_t)> isFixed);

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_EDGEINPUTS_H
