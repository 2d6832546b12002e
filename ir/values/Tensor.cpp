//===- Tensor.cpp - Dense tensors of elements -----------------------------===//

#include "ir/values/Tensor.h"

#include <algorithm>
#include <numeric>

namespace misfold {

int64_t numElements(Indices shape) {
  int64_t count = 1;
  for (int64_t size : shape)
    if (__builtin_mul_overflow(count, size, &count))
      count = INT64_MAX;
  return count;
}

Shape delinearize(int64_t position, Indices shape) {
  Shape point(shape.size());
  for (size_t d = shape.size(); d-- > 0; position /= shape[d])
    point[d] = position % shape[d];
  return point;
}

Shape rowMajorStrides(Indices shape) {
  Shape strides(shape.size());
  for (size_t d = 0; d < shape.size(); ++d)
    strides[d] = numElements(shape.subspan(d + 1));
  return strides;
}

Shape indicesBelow(int64_t size) {
  Shape all(size);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::string formatIndices(Indices indices) {
  std::string text;
  for (int64_t index : indices)
    text += (text.empty() ? "" : ", ") + std::to_string(index);
  return "[" + text + "]";
}

bool Tensor::isExact() const {
  return std::ranges::all_of(elements.pattern(), &Element::isExact);
}

std::string Tensor::typeStr() const {
  std::string text;
  for (int64_t size : shape)
    text += std::to_string(size) + "x";
  return text + type.str();
}

} // namespace misfold
