//===- Layout.h - Where the elements of a memref argument lie -------------===//

#ifndef MISFOLD_IR_CASE_LAYOUT_H
#define MISFOLD_IR_CASE_LAYOUT_H

#include "ir/MLIR.h"
#include "ir/values/Tensor.h"

namespace misfold {

struct Layout {
  Shape strides;
  int64_t offset = 0;
  /// The elements of the buffer that it takes.
  int64_t extent = 0;
};

/// A layout that `type` allows for `value`. Where the type leaves a stride or
/// the offset open, about half of all values get gaps between their rows, so
/// that the input sets of a case differ in this too. Nothing if the type is not
/// strided, or has a negative stride.
std::optional<Layout> layoutFor(mlir::MemRefType type, const Tensor &value);

} // namespace misfold

#endif // MISFOLD_IR_CASE_LAYOUT_H
