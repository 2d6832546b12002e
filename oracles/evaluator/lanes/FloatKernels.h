//===- FloatKernels.h - Float arithmetic on many elements -------*- C++ -*-===//

#ifndef MISFOLD_ORACLES_EVALUATOR_LANES_FLOATKERNELS_H
#define MISFOLD_ORACLES_EVALUATOR_LANES_FLOATKERNELS_H

#include "oracles/evaluator/numerics/FloatArithmetic.h"

namespace misfold {

/// Applies an operation to `count` pairs of elements, with vector instructions.
/// It gives exactly what FloatArithmetic gives for operands that are flushed
/// first, but handles only ordinary numbers. It sets every other result to
/// unknown, and returns whether there is any such result to compute again.
using FloatKernel = bool (*)(const FloatArithmetic &real, const Element *a,
                             const Element *b, Element *results, size_t count);

/// The kernel for the op `name` on elements of `type`, or null.
FloatKernel findFloatKernel(StringRef name, ElementType type);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_LANES_FLOATKERNELS_H
