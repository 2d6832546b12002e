//===- Boundary.h - What passes in and out of a program -------------------===//
//
// Beside its results, a function shows what it leaves in its memref arguments
// and in globals, and what it hands to functions that have no body.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_BOUNDARY_H
#define MISFOLD_ORACLES_EVALUATOR_BOUNDARY_H

#include "oracles/evaluator/Machine.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace misfold {

/// `value` as an argument of `type`. A memref gets the layout of layoutFor().
Datum toArgument(Machine &m, Type type, const Tensor &value);

/// toArgument() for each of `values`. Those that have the same name start at
/// one address, and each overwrites those before it where they overlap.
Data toArguments(Machine &m, mlir::TypeRange types, const Tensors &values);

/// The buffer of `global`, which has its initial value until it is written.
Array bufferOf(Machine &m, mlir::memref::GlobalOp global);

/// Notes a call to `name` and its `arguments` among the machine's events. It
/// returns what outsideResult() says.
Data callOutside(Machine &m, StringRef name, mlir::TypeRange types,
                 ArrayRef<Datum> arguments, mlir::TypeRange resultTypes);

/// The same for `function`, which has no body. It then writes to its memref
/// arguments what outsideWrites() says.
Data callOutside(Machine &m, mlir::FunctionOpInterface function,
                 ArrayRef<Datum> arguments);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_BOUNDARY_H
