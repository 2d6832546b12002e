//===- Layout.h - The memory layout of a memref argument ------------------===//

#ifndef MISFOLD_IR_CASE_LAYOUT_H
#define MISFOLD_IR_CASE_LAYOUT_H

#include "ir/MLIR.h"
#include "ir/values/Tensor.h"

namespace misfold {

struct Layout {
  Shape strides;
  int64_t offset = 0;
  /// The number of elements that the underlying buffer must have.
  int64_t extent = 0;
};

/// Picks strides and an offset that `type` allows for `value`. Dynamic strides
/// and offsets get padding for about half of all values, so that the input sets
/// of a case also exercise non-contiguous memrefs. Nothing if the type is not
/// strided, or has a negative stride.
std::optional<Layout> layoutFor(mlir::MemRefType type, const Tensor &value);

} // namespace misfold

#endif // MISFOLD_IR_CASE_LAYOUT_H
