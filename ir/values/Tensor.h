//===- Tensor.h - Dense tensors of elements -------------------------------===//

#ifndef MISFOLD_IR_VALUES_TENSOR_H
#define MISFOLD_IR_VALUES_TENSOR_H

#include "ir/values/Elements.h"

#include <span>
#include <vector>

namespace misfold {

using Shape = std::vector<int64_t>;
/// The sizes of a shape, or the coordinates of an element.
using Indices = std::span<const int64_t>;

/// The limit on the elements of a tensor that misfold computes or compares.
inline constexpr int64_t maxElements = 1 << 26;
/// The limit on a constant in the IR, which a pass may expand. An input that
/// misfold makes up with more elements than this repeats a pattern.
inline constexpr int64_t maxDenseElements = 1 << 22;
/// The limit on the bytes of all of a function's inputs, as compiled code gets
/// them.
inline constexpr int64_t maxInputBytes = int64_t(3) << 30;

/// The product of the sizes, or INT64_MAX if it overflows.
int64_t numElements(Indices shape);

/// The coordinates of the element at `position` in row-major order.
Shape delinearize(int64_t position, Indices shape);

Shape rowMajorStrides(Indices shape);

/// 0, 1, ... up to `size` - 1.
Shape indicesBelow(int64_t size);

/// Formats `indices` like "[2, 3]".
std::string formatIndices(Indices indices);

/// Calls `visit` with each point of `shape` in row-major order.
template <typename Visit>
void forEachIndex(Indices shape, Visit visit) {
  Shape point(shape.size(), 0);
  for (int64_t left = numElements(shape); left > 0; --left) {
    visit(static_cast<const Shape &>(point));
    for (size_t d = shape.size(); d > 0 && ++point[d - 1] == shape[d - 1]; --d)
      point[d - 1] = 0;
  }
}

/// A tensor in row-major order. A scalar is a tensor of rank 0.
struct Tensor {
  ElementType type;
  Shape shape;
  Elements elements;
  /// For an output of a run, this is empty for a function result, and describes
  /// a side effect otherwise: "argument 1", "global @g", or "argument 0 of call
  /// 2 to @f". For inputs, memrefs with the same non-empty name alias one
  /// buffer.
  std::string name;
  /// For an expected output, how many elements are unknown only because the
  /// evaluator has computed a sample of the rows.
  int64_t skipped = 0;

  bool operator==(const Tensor &) const = default;

  bool isExact() const;
  /// Whether this repeats a pattern, and is too large to be expanded.
  bool isHuge() const {
    return elements.repeats() && elements.size() > maxDenseElements;
  }
  /// The shape and element type, like "2x3xf32".
  std::string typeStr() const;
};

/// The arguments of a function, or its results.
using Tensors = std::vector<Tensor>;

} // namespace misfold

#endif // MISFOLD_IR_VALUES_TENSOR_H
