//===- HighIndices.cpp - Indices that span a large table ------------------===//

#include "generators/inputs/HighIndices.h"

namespace misfold {

static constexpr int64_t leastTableRows = 256;

/// The last row, both sides of each power of two from the highest down, the
/// first row, and then any rows.
static Elements indicesSpanning(const Tensor &like, int64_t rows,
                                Random &random) {
  Shape edges = {rows - 1};
  for (int64_t power = int64_t(std::bit_floor(uint64_t(rows - 1)));
       power >= 128; power /= 2)
    llvm::append_values(edges, power, power - 1);
  edges.push_back(0);
  Elements indices;
  for (size_t i = 0; i < like.elements.size(); ++i)
    indices.push_back(Element::integer(
        like.type, i < edges.size() ? edges[i] : random.range(0, rows - 1)));
  return indices;
}

std::optional<Tensors>
withHighIndices(const Tensors &inputs, Random &random,
                function_ref<bool(size_t)> isFixed,
                function_ref<bool(const Tensors &)> isValid) {
  auto table = std::ranges::max_element(
      inputs, {}, [](const Tensor &x) { return x.elements.size(); });
  int64_t rows = table == inputs.end() || table->shape.empty()
                     ? 0
                     : std::ranges::max(table->shape);
  Tensors spread = inputs;
  for (auto [i, input] : llvm::enumerate(inputs)) {
    if (rows < leastTableRows || &input == &*table || isFixed(i) ||
        input.type.isFloat() || input.shape.empty() || input.isHuge() ||
        input.type.maxSigned() < rows - 1)
      continue;
    spread[i].elements = indicesSpanning(input, rows, random);
    if (!isValid(spread))
      spread[i] = input;
  }
  return spread != inputs ? std::optional(spread) : std::nullopt;
}

} // namespace misfold
