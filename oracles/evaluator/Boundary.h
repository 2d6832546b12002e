//===- Boundary.h - What passes in and out of a program -------------------===//
//
// Beside its results, a function shows what it leaves in its memref arguments,
// and what it hands to functions that have no body.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_BOUNDARY_H
#define MISFOLD_ORACLES_EVALUATOR_BOUNDARY_H

#include "oracles/evaluator/Machine.h"

namespace misfold {

/// `value` as an argument of `type`. A memref gets the layout of layoutFor().
Datum toArgument(Machine &m, Type type, const Tensor &value);

/// Notes a call to `name` and its `arguments` among the machine's events. It
/// returns what outsideResult() says.
Data callOutside(Machine &m, StringRef name, mlir::TypeRange types,
                 ArrayRef<Datum> arguments, mlir::TypeRange resultTypes);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_BOUNDARY_H
