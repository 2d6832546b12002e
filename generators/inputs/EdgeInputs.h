//===- EdgeInputs.h - Inputs on which rewrites tend to go wrong -----------===//

#ifndef MISFOLD_GENERATORS_INPUTS_EDGEINPUTS_H
#define MISFOLD_GENERATORS_INPUTS_EDGEINPUTS_H

#include "generators/inputs/MakeInputs.h"
#include "ir/case/Case.h"

namespace misfold {

/// More input sets for `testCase`, made from its first one. In some, arguments
/// are equal, or are at a limit of their type, or at or beside one of the
/// program's constants. In others, memref arguments are one buffer. The program
/// is defined on each; the longer it runs, the fewer there are. An argument
/// that `isFixed` keeps its value.
MadeInputs makeEdgeInputs(const Case &testCase, uint64_t seed,
                          function_ref<bool(size_t)> isFixed);

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_EDGEINPUTS_H
