//===- Boundary.h - Arguments, globals and calls to external functions ----===//
//
// A function's observable behaviour is more than its results: it includes the
// final contents of its memref arguments and of globals, and the arguments that
// it passes to external functions (declarations with no body).
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_BOUNDARY_H
#define MISFOLD_ORACLES_EVALUATOR_BOUNDARY_H

#include "oracles/evaluator/Machine.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace misfold {

/// The elements of `value` as the machine holds them for `type`. They differ
/// only for complex numbers, whose two parts become one element.
Tensor packComplex(Machine &m, Type type, Tensor value);

/// Converts the input `given` to an argument of `type`. For a memref with a
/// non-identity layout, layoutFor() chooses concrete strides and an offset.
Datum toArgument(Machine &m, Type type, const Tensor &given);

/// Calls toArgument() on each of `values`. Memrefs with the same non-empty
/// Tensor::name alias one buffer; where they overlap, the later one's elements
/// overwrite the earlier one's.
Data toArguments(Machine &m, mlir::TypeRange types, const Tensors &values);

/// The buffer of `global`. The first call allocates and initialises it.
Array bufferOf(Machine &m, mlir::memref::GlobalOp global);

/// Simulates a call to the external function `name`: appends `arguments` to
/// Machine::events, and returns the fixed, made-up results of outsideResult().
Data callExternal(Machine &m, StringRef name, mlir::TypeRange types,
                  ArrayRef<Datum> arguments, mlir::TypeRange resultTypes);

/// Simulates a call to the declaration `function` in the same way, and then
/// fills its writable memref arguments with the made-up values of
/// outsideWrites().
Data callExternal(Machine &m, mlir::FunctionOpInterface function,
                  ArrayRef<Datum> arguments);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_BOUNDARY_H
