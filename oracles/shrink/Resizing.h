//===- Resizing.h - Changing a size wherever it occurs --------------------===//

#ifndef MISFOLD_ORACLES_SHRINK_RESIZING_H
#define MISFOLD_ORACLES_SHRINK_RESIZING_H

#include "ir/MLIR.h"
#include "ir/values/Tensor.h"

#include <map>

namespace misfold {

/// What each size is to become. Equal sizes are taken to be the same one.
class Resizing {
public:
  /// Sizes only ever go down, and not to zero.
  void set(int64_t from, int64_t to) {
    if (to > 0 && to < from)
      changes[from] = to;
  }
  /// Sets the sizes that `op` computes from those that have been set.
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
