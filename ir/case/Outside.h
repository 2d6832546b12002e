//===- Outside.h - What a function can see of the code around it ----------===//
//
// The evaluator and the `@main` of a compiled test must agree on what functions
// with no body do, and on which globals are compared.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_IR_CASE_OUTSIDE_H
#define MISFOLD_IR_CASE_OUTSIDE_H

#include "ir/MLIR.h"
#include "ir/values/Tensor.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace misfold {

/// What the function `name`, which has no body, is taken to return as its
/// result `number`: small positive values, with 2 for each dynamic size.
/// misfold must know the type, and its sizes must be within the limit.
Tensor outsideResult(StringRef name, unsigned number, Type type);

/// A list of such values. Successive calls go round it for a scalar result.
Tensor outsideScalars(StringRef name, unsigned number, Type type);

/// The sizes of what a function with no body is taken to return for `type`.
Shape shapeOfOutsideResult(Type type);

/// The values that `function`, which has no body, is taken to write into its
/// argument `number`. It goes round this list, element after element and call
/// after call. Nothing if the argument is no memref, is declared read-only,
/// or is ever given a constant.
std::optional<Tensor> outsideWrites(mlir::FunctionOpInterface function,
                                    unsigned number);

/// The globals of `module` whose contents outlast a call: those that are not
/// constant.
SmallVector<mlir::memref::GlobalOp> observedGlobals(ModuleOp module);

/// Whether `function` always has `global` itself among its results.
bool returnsGlobal(mlir::FunctionOpInterface function,
                   mlir::memref::GlobalOp global);

} // namespace misfold

#endif // MISFOLD_IR_CASE_OUTSIDE_H
