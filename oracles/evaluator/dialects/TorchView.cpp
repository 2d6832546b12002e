//===- TorchView.cpp - torch's views, permutes and slices -----------------===//

#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/Shaped.h"
#include "oracles/evaluator/dialects/Torch.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

#include <numeric>

using namespace mlir;

namespace misfold {

namespace {
/// The operands of a view op: the tensor `self`, and the remaining operands
/// `in`. The accessors take an index into `in`.
struct View {
  Machine &m;
  Array self;
  ValueRange in;

  int64_t integer(unsigned i) const { return m.integer(in[i]); }
  Shape list(unsigned i) const { return m.integers(elementsOf(m, in[i])); }
  size_t dimension(unsigned i, size_t extra = 0) const {
    return dimensionOf(m, integer(i), self.rank() + extra);
  }
};
} // namespace

template <Array (*compute)(View &), unsigned others>
static void view(Machine &m, Operation *op) {
  if (!requireArity(m, op, 1 + others, 1 + others))
    return;
  View v{m, m.array(op->getOperand(0)), op->getOperands().drop_front()};
  setResult(m, op, compute(v));
}

/// Replaces a -1 in `sizes` with the size that makes `count` elements in total.
static Shape inferred(Machine &m, Shape sizes, int64_t count) {
  auto open = llvm::find(sizes, -1);
  if (open == sizes.end())
    return sizes;
  *open = 1;
  int64_t others = numElements(sizes);
  if (m.require(others > 0, "the size for -1 is ambiguous"))
    *open = count / others;
  return sizes;
}

/// Reshapes `v.self`, replacing the dimensions [first, last) with `sizes`.
static Array regrouped(const View &v, size_t first, size_t last,
                       const Shape &sizes) {
  if (v.m.failed())
    return v.self;
  Shape all = v.self.sizes;
  all.insert(all.erase(all.begin() + first, all.begin() + last), sizes.begin(),
             sizes.end());
  return reshape(v.m, v.self, all);
}

static Array same(View &v) { return std::move(v.self); }

static Array reshaped(View &v) {
  return regrouped(v, 0, v.self.rank(),
                   inferred(v.m, v.list(0), numElements(v.self.sizes)));
}

static Array flatten(View &v) {
  if (v.self.rank() == 0)
    v.self = reshape(v.m, v.self, {1});
  size_t first = v.dimension(0), last = v.dimension(1);
  if (!v.m.require(first <= last, "the first dimension is after the last"))
    return v.self;
  return regrouped(
      v, first, last + 1,
      {numElements(Indices(v.self.sizes).subspan(first, last + 1 - first))});
}

static Array unflatten(View &v) {
  size_t d = v.dimension(0);
  return v.m.failed() ? v.self
                      : regrouped(v, d, d + 1,
                                  inferred(v.m, v.list(1), v.self.sizes[d]));
}

static Array unsqueeze(View &v) {
  size_t d = v.dimension(0, /*extra=*/1);
  return regrouped(v, d, d, {1});
}

static Array squeeze(View &v) {
  if (v.self.rank() == 0)
    return v.self;
  size_t d = v.dimension(0);
  return v.self.sizes[d] == 1 ? regrouped(v, d, d + 1, {}) : v.self;
}

static Array permute(View &v) {
  Shape order = v.list(0);
  for (int64_t &d : order)
    d = int64_t(dimensionOf(v.m, d, v.self.rank()));
  return v.m.require(order.size() == v.self.rank() &&
                         isPermutationVector(order),
                     "the dimensions are not a permutation")
             ? transposed(v.self, order)
             : v.self;
}

static Array transpose(View &v) {
  if (v.self.rank() == 0)
    return v.self;
  Shape order(v.self.rank());
  std::iota(order.begin(), order.end(), 0);
  std::swap(order[v.dimension(0)], order[v.dimension(1)]);
  return transposed(v.self, order);
}

/// `aten.slice.Tensor(self, dim, start, end, step)`. As in a Python slice,
/// negative bounds count from the end, and bounds are clamped.
static Array sliced(View &v) {
  size_t d = v.dimension(0);
  int64_t step = v.integer(3);
  if (!v.m.require(step > 0, "the step is not positive"))
    return v.self;
  int64_t size = v.self.sizes[d];
  auto position = [&](unsigned i, int64_t fallback) {
    int64_t given = isNone(v.in[i]) ? fallback : v.integer(i);
    return std::clamp<int64_t>(given < 0 ? given + size : given, 0, size);
  };
  int64_t start = position(1, 0), length = position(2, size) - start;
  v.self.offset += start * v.self.strides[d];
  v.self.sizes[d] = length > 0 ? (length - 1) / step + 1 : 0;
  v.self.strides[d] *= std::min(step, size);
  return v.self;
}

static Array selected(View &v) {
  size_t d = v.dimension(0);
  if (v.m.failed())
    return v.self;
  int64_t size = v.self.sizes[d], index = v.integer(1);
  if (!v.m.require(index >= -size && index < size, "the index is out of range"))
    return v.self;
  v.self.offset += (index + size) % size * v.self.strides[d];
  v.self.sizes[d] = 1;
  return regrouped(v, d, d + 1, {});
}

/// A size of -1 keeps the dimension as it is.
static Array expand(View &v) {
  Shape sizes = v.list(0);
  for (auto [size, old] :
       llvm::zip(llvm::reverse(sizes), llvm::reverse(v.self.sizes)))
    size = size == -1 ? old : size;
  return v.m.copyOf(broadcastTo(v.m, v.self, sizes));
}

static Array flip(View &v) {
  llvm::SmallDenseSet<size_t> seen;
  for (int64_t given : v.list(0)) {
    size_t d = dimensionOf(v.m, given, v.self.rank());
    if (!v.m.require(seen.insert(d).second, "a dimension is listed twice"))
      break;
    v.self.offset += (v.self.sizes[d] - 1) * v.self.strides[d];
    v.self.strides[d] = -v.self.strides[d];
  }
  return v.m.copyOf(v.self);
}

static void concatenate(Machine &m, Operation *op) {
  if (!requireArity(m, op, 2, 2))
    return;
  ValueRange parts = elementsOf(m, op->getOperand(0));
  if (!m.require(!parts.empty(), "the list of tensors is empty"))
    return;
  Array first = m.array(parts.front());
  size_t d = dimensionOf(m, m.integer(op->getOperand(1)), first.rank());
  Shape sizes = first.sizes;
  for (Value part : parts.drop_front()) {
    const Array &next = m.array(part);
    if (next.type != first.type || next.rank() != first.rank())
      m.fail(Verdict::Unsupported,
             "only supported on tensors of the same element type and rank");
    if (!m.failed())
      sizes[d] += next.sizes[d];
  }
  Array result = m.allocate(first.type, sizes), rest = result;
  for (Value part : parts) {
    if (m.failed())
      return;
    rest.sizes[d] = m.array(part).sizes[d];
    m.copy(m.array(part), rest);
    rest.offset += rest.sizes[d] * rest.strides[d];
  }
  setResult(m, op, result);
}

static void sizeOf(Machine &m, Operation *op) {
  if (!requireArity(m, op, 2, 2))
    return;
  const Array &self = m.array(op->getOperand(0));
  size_t d = dimensionOf(m, m.integer(op->getOperand(1)), self.rank());
  if (!m.failed())
    m.set(op->getResult(0), Element::index(self.sizes[d]));
}

void addTorchViewOps(OpTable &table) {
  auto op = [&](StringRef name, void (*run)(Machine &, Operation *)) {
    table.add(("torch.aten." + name).str(), run);
  };
  op("view", view<reshaped, 1>);
  op("reshape", view<reshaped, 1>);
  op("_unsafe_view", view<reshaped, 1>);
  op("flatten.using_ints", view<flatten, 2>);
  op("unflatten.int", view<unflatten, 2>);
  op("unsqueeze", view<unsqueeze, 1>);
  op("squeeze.dim", view<squeeze, 1>);
  op("permute", view<permute, 1>);
  op("transpose.int", view<transpose, 2>);
  op("slice.Tensor", view<sliced, 4>);
  op("select.int", view<selected, 2>);
  op("expand", view<expand, 2>);
  op("broadcast_to", view<expand, 1>);
  op("flip", view<flip, 1>);
  op("contiguous", view<same, 1>);
  op("clone", view<same, 1>);
  op("cat", concatenate);
  op("size.int", sizeOf);
}

} // namespace misfold
