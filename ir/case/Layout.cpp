//===- Layout.cpp - The memory layout of a memref argument ----------------===//

#include "ir/case/Layout.h"

#include <ranges>

using namespace mlir;

namespace misfold {

static int64_t paddingFor(const Tensor &value) {
  uint64_t ones = 0;
  for (const Element &element : value.elements.pattern() | std::views::take(8))
    ones += std::popcount(element.asUnsigned());
  return int64_t(ones % 2);
}

std::optional<Layout> layoutFor(MemRefType type, const Tensor &value) {
  const Shape &sizes = value.shape;
  if (type.getLayout().isIdentity())
    return Layout{rowMajorStrides(sizes), 0, numElements(sizes)};
  SmallVector<int64_t> strides;
  Layout layout;
  if (failed(type.getStridesAndOffset(strides, layout.offset)))
    return std::nullopt;
  int64_t padding = paddingFor(value);
  if (ShapedType::isDynamic(layout.offset))
    layout.offset = 3 * padding;

  // Add up the span of the static strides first. Each dynamic stride is then
  // chosen to exceed the span so far, so that no elements overlap.
  int64_t span = 1;
  for (bool isDynamic : {false, true}) {
    for (size_t d = sizes.size(); d-- > 0;) {
      if (ShapedType::isDynamic(strides[d]) != isDynamic)
        continue;
      if (isDynamic)
        strides[d] = span + padding;
      int64_t reach = numElements({{strides[d], sizes[d] - (sizes[d] > 0)}});
      if (strides[d] < 0 || llvm::AddOverflow(span, reach, span))
        return std::nullopt;
    }
  }
  if (layout.offset < 0 ||
      llvm::AddOverflow(span, layout.offset, layout.extent))
    return std::nullopt;
  layout.strides.assign(strides.begin(), strides.end());
  return layout;
}

} // namespace misfold
