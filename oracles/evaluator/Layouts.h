//===- Layouts.h - Memrefs whose layout is a general affine map -----------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_LAYOUTS_H
#define MISFOLD_ORACLES_EVALUATOR_LAYOUTS_H

#include "oracles/evaluator/Machine.h"

namespace misfold {

/// Whether `type` has static sizes, and a layout that is not strided but gives
/// each element an address of its own, as `(i) -> (i floordiv 4, i mod 4)`
/// does. The evaluator holds such a memref as if it had the identity layout,
/// and so does not support the ops on it that depend on addresses.
bool hasTiledLayout(Machine &m, mlir::MemRefType type);

/// Whether `after` is the memref type `before` with its layout folded into its
/// sizes.
bool isNormalized(Type before, Type after);

/// Calls `run`, which evaluates a function whose type the passes have changed
/// from `before` to `after`. Where they have folded the layout of a memref into
/// its sizes, as `--normalize-memrefs` does, this moves the elements of the
/// arguments to their new places, and those of the outputs back.
Outcome throughLayouts(mlir::FunctionType before, mlir::FunctionType after,
                       Tensors arguments,
                       function_ref<Outcome(const Tensors &)> run);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_LAYOUTS_H
