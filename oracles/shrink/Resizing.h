//===- Resizing.h - A mapping from old sizes to smaller ones --------------===//

#ifndef MISFOLD_ORACLES_SHRINK_RESIZING_H
#define MISFOLD_ORACLES_SHRINK_RESIZING_H

#include "ir/MLIR.h"
#include "ir/values/Tensor.h"

#include <map>

namespace misfold {

/// Maps each size in a program to its new value. All dimensions of equal size
/// are assumed to be related, and change together.
class Resizing {
public:
  /// Maps `from` to `to`. Does nothing unless 0 < `to` < `from`.
  void set(int64_t from, int64_t to) {
    if (to > 0 && to < from)
      changes[from] = to;
  }
  /// Also maps the sizes that `op` computes from sizes that are already mapped,
  /// such as the product of the dimensions that a `collapse_shape` merges.
  void deriveFrom(Operation *op);

  int64_t operator()(int64_t size) const {
    auto change = changes.find(size);
    return change == changes.end() ? size : change->second;
  }
  Shape operator()(ArrayRef<int64_t> sizes) const;
  Type operator()(Type type) const;

  std::map<int64_t, int64_t> changes;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_SHRINK_RESIZING_H
