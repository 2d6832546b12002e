//===- Torch.cpp - Input conditions of torch ops --------------------------===//

#include "generators/inputs/RuleTable.h"

using namespace mlir;

namespace misfold {

/// The dimension that the constant `value` names, where a negative value counts
/// back from `rank`. Nothing if it is not constant or is out of range.
static std::optional<size_t> axisOf(Walker &w, Value value, size_t rank) {
  std::optional<int64_t> given = w.integer(value).constant();
  auto count = int64_t(rank);
  if (!given || *given < -count || *given >= count)
    return std::nullopt;
  return (*given + count) % count;
}

/// The rule for ops that only select or move elements of their first operand,
/// so the result has the same bounds.
static void rearrange(Walker &w, Operation *op) {
  if (op->getNumOperands() > 0)
    w.set(op->getResults(), Symbols{w.get(op->getOperand(0)).resized({})});
}

/// The rule for `aten.gather` and `aten.index_select`, whose operands start
/// with (self, dim, index).
static void gather(Walker &w, Operation *op) {
  if (op->getNumOperands() < 3)
    return;
  Terms source = w.sizes(op->getOperand(0)), index = w.sizes(op->getOperand(2));
  std::optional<size_t> axis = axisOf(w, op->getOperand(1), source.size());
  if (!axis)
    return;
  w.require(isInBounds(w.integer(op->getOperand(2)), source[*axis]));
  if (op->getNumOperands() == 3) {
    source[*axis] = product(index);
    index = source;
  }
  for (auto [d, size] : llvm::enumerate(index))
    if (d != *axis && d < source.size())
      w.require(size <= source[d]);
  w.set(op->getResults(), Symbols{w.get(op->getOperand(0)).resized(index)});
}

static void embedding(Walker &w, Operation *op) {
  if (op->getNumOperands() < 2 || w.sizes(op->getOperand(0)).size() != 2)
    return;
  Terms weight = w.sizes(op->getOperand(0)), sizes = w.sizes(op->getOperand(1));
  w.require(isInBounds(w.integer(op->getOperand(1)), weight[0]));
  sizes.push_back(weight[1]);
  w.set(op->getResults(), Symbols{w.get(op->getOperand(0)).resized(sizes)});
}

static void attention(Walker &w, Operation *op) {
  if (op->getNumOperands() < 4)
    return;
  auto backwards = [&](unsigned i) {
    Terms sizes = w.sizes(op->getOperand(i));
    return Terms(sizes.rbegin(), sizes.rend());
  };
  Terms q = backwards(0), k = backwards(1), v = backwards(2);
  if (std::min({q.size(), k.size(), v.size()}) < 2)
    return;
  w.requireSame({q[0], k[1]}, {k[0], v[1]});
  // These are only wishes, because the numbers of heads may differ and a mask
  // may be broadcast.
  for (const Terms &other : {k, v})
    for (auto [a, b] : llvm::drop_begin(llvm::zip(q, other), 2))
      w.wish(a == b);
  Terms scores = q;
  scores[0] = k[1];
  for (auto [a, b] : llvm::zip(backwards(3), scores))
    w.wish(a == b);
  q[0] = v[0];
  w.set(op->getResults(), Symbols{{Terms(q.rbegin(), q.rend())}});
}

void addTorchRules(RuleTable &table) {
  table.add({"torch.constant.int", "torch.vtensor.literal"}, valueRule);
  table.add({"torch.aten.gather", "torch.aten.index_select"}, gather);
  table.add({"torch.aten.embedding"}, embedding);
  table.add({"torch.aten.scaled_dot_product_attention"}, attention);
  table.add({"torch.aten.view", "torch.aten.reshape", "torch.aten._unsafe_view",
             "torch.aten.flatten.using_ints", "torch.aten.unflatten.int",
             "torch.aten.unsqueeze", "torch.aten.squeeze.dim",
             "torch.aten.permute", "torch.aten.transpose.int",
             "torch.aten.slice.Tensor", "torch.aten.select.int",
             "torch.aten.expand", "torch.aten.broadcast_to", "torch.aten.flip",
             "torch.aten.contiguous", "torch.aten.clone",
             "torch.tensor_static_info_cast", "torch_c.to_builtin_tensor",
             "torch_c.from_builtin_tensor"},
            rearrange);
}

} // namespace misfold
