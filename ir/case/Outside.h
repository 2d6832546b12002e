//===- Outside.h - The model of external functions and globals ------------===//
//
// A program may call functions that have no body, and may write to globals.
// This file defines what such functions do and which globals are compared, so
// that the evaluator and the generated `@main` of a compiled test agree.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_IR_CASE_OUTSIDE_H
#define MISFOLD_IR_CASE_OUTSIDE_H

#include "ir/MLIR.h"
#include "ir/values/Tensor.h"

#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace misfold {

/// The value that the external function `name` returns as result `number`:
/// small positive elements, with 2 for each dynamic size. `type` must have an
/// elementTypeOf(), and at most maxDenseElements elements.
Tensor outsideResult(StringRef name, unsigned number, Type type);

/// The values that successive calls return, in a cycle, for a scalar result.
Tensor outsideScalars(StringRef name, unsigned number, Type type);

/// The shape of an outsideResult() of `type`.
Shape shapeOfOutsideResult(Type type);

/// The values that the external `function` writes into its argument `number`.
/// It cycles through them element by element, and each call continues where the
/// last one stopped. Nothing if the argument is not a memref, is declared
/// read-only, or is given a constant by any call.
std::optional<Tensor> outsideWrites(mlir::FunctionOpInterface function,
                                    unsigned number);

/// The mutable globals that `module` defines. Their contents after a call are
/// compared, like the results.
SmallVector<mlir::memref::GlobalOp> observedGlobals(ModuleOp module);

/// Likewise, the mutable globals of `ml_program`.
SmallVector<mlir::ml_program::GlobalOp> observedVariables(ModuleOp module);

/// Whether `function` returns a load of `global` that no store can follow.
bool returnsVariable(mlir::FunctionOpInterface function,
                     mlir::ml_program::GlobalOp global);

/// Whether `function` directly returns a `memref.get_global` of `global`.
bool returnsGlobal(mlir::FunctionOpInterface function,
                   mlir::memref::GlobalOp global);

} // namespace misfold

#endif // MISFOLD_IR_CASE_OUTSIDE_H
