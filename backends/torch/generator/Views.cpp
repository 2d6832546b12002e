//===- Views.cpp - Rules for torch's views, permutes and slices -----------===//

#include "backends/torch/generator/Aten.h"
#include "generators/engine/Builders.h"

using namespace mlir;

namespace misfold {

static Dim merged(ArrayRef<Dim> dims) {
  return {numElements(sizesOf(dims)),
          llvm::any_of(dims, std::mem_fn(&Dim::isDynamic))};
}

/// Splits `dim` into two random dimensions whose product is its size.
static Dims drawFactors(Program &p, Dim dim) {
  Shape divisors = {1};
  for (int64_t n = 2; n <= dim.size; ++n)
    if (dim.size % n == 0)
      divisors.push_back(n);
  int64_t factor = p.draw.pick(divisors);
  Dims factors = {{factor}, {dim.size / factor, dim.isDynamic}};
  if (p.draw.chance(50))
    std::swap(factors[0], factors[1]);
  return factors;
}

/// Returns `dims` with the `count` entries from index `first` replaced by
/// `others`.
static Dims replaced(Dims dims, size_t first, size_t count,
                     const Dims &others) {
  dims.insert(dims.erase(dims.begin() + first, dims.begin() + first + count),
              others.begin(), others.end());
  return dims;
}

void torch_rules::view(Program &p) {
  AtenBuilder t{p};
  Value self = t.mainTensor();
  Dims dims = p.dims(self);
  for (int64_t changes = p.draw.range(1, 3); changes > 0; --changes) {
    size_t d = p.draw.below(dims.size());
    if (dims.empty())
      dims = {{1}};
    else if (d + 1 < dims.size() && p.draw.chance(55))
      dims = replaced(dims, d, 2, {merged(ArrayRef(dims).slice(d, 2))});
    else if (dims.size() < maxRank)
      dims = replaced(dims, d, 1, drawFactors(p, dims[d]));
  }
  p.offer(t.op(p.draw.pick({"view", "reshape", "_unsafe_view"}),
               {self, t.sizes(dims, self, /*mayInfer=*/true)}, dims));
}

void torch_rules::flatten(Program &p) {
  AtenBuilder t{p};
  Value self = t.mainTensor(1);
  Dims dims = p.dims(self);
  size_t first = p.draw.below(dims.size());
  size_t count = p.draw.range(1, dims.size() - first);
  p.offer(t.op("flatten.using_ints",
               {self, t.dimension(first, dims.size()),
                t.dimension(first + count - 1, dims.size())},
               replaced(dims, first, count,
                        {merged(ArrayRef(dims).slice(first, count))})));
}

void torch_rules::unflatten(Program &p) {
  AtenBuilder t{p};
  Value self = t.mainTensor(1);
  Dims dims = p.dims(self);
  size_t d = p.draw.below(dims.size());
  Dims factors = drawFactors(p, dims[d]);
  p.offer(t.op("unflatten.int",
               {self, t.dimension(d, dims.size()),
                t.sizes(factors, self, /*mayInfer=*/true)},
               replaced(dims, d, 1, factors)));
}

void torch_rules::unsqueeze(Program &p) {
  AtenBuilder t{p};
  Value self = t.mainTensor();
  Dims dims = p.dims(self);
  size_t d = p.draw.below(dims.size() + 1);
  p.offer(t.op("unsqueeze", {self, t.dimension(d, dims.size() + 1)},
               replaced(dims, d, 0, {{1}})));
}

void torch_rules::squeeze(Program &p) {
  AtenBuilder t{p};
  Value self = t.mainTensor(1);
  Dims dims = p.dims(self);
  size_t d = llvm::find(dims, Dim{1}) - dims.begin();
  if (d == dims.size() || p.draw.chance(15))
    d = p.draw.below(dims.size());
  // `squeeze.dim` drops the dimension only if its size is 1, so on a dynamic
  // dimension the result's rank would be unknown.
  if (!dims[d].isDynamic)
    p.offer(t.op("squeeze.dim", {self, t.dimension(d, dims.size())},
                 replaced(dims, d, dims[d].size == 1, {})));
}

void torch_rules::permute(Program &p) {
  AtenBuilder t{p};
  Value self = t.mainTensor(1);
  Dims dims = p.dims(self);
  Shape order = p.draw.permutation(dims.size());
  auto list = llvm::map_to_vector(
      order, [&](int64_t d) { return t.dimension(d, dims.size()); });
  p.offer(t.op("permute", {self, t.list(list)}, select(dims, order)));
}

void torch_rules::transpose(Program &p) {
  AtenBuilder t{p};
  Value self = t.mainTensor(2);
  Dims dims = p.dims(self);
  size_t a = p.draw.below(dims.size()), b = p.draw.below(dims.size());
  std::swap(dims[a], dims[b]);
  p.offer(t.op("transpose.int",
               {self, t.dimension(a, dims.size()), t.dimension(b, dims.size())},
               dims));
}

void torch_rules::slice(Program &p) {
  AtenBuilder t{p};
  Value self = t.mainTensor(1);
  Dims dims = p.dims(self);
  size_t d = p.draw.below(dims.size());
  int64_t size = dims[d].size, step = p.draw.pick({1, 1, 2, 3});
  int64_t least = size > 0 && !p.style.hasEmptySizes;
  int64_t start = p.draw.range(0, size - least);
  int64_t end = size - p.draw.range(0, size - start - least);
  // Spell the position `at` as it is, or counted from the end. If it is the
  // default (`usual`), it can also be `none` or the out-of-range `beyond`.
  auto position = [&](int64_t at, int64_t usual, int64_t beyond) {
    unsigned form = p.draw.below(4);
    if (at == usual && form >= 2)
      return form == 2 ? t.none() : t.integer(beyond);
    return t.integer(form == 1 && at < size ? at - size : at);
  };
  dims[d].size = (end - start + step - 1) / step;
  p.offer(
      t.op("slice.Tensor",
           {self, t.dimension(d, dims.size()), position(start, 0, -size - 2),
            position(end, size, p.draw.pick({INT64_MAX, size + 3})),
            t.integer(step)},
           dims));
}

void torch_rules::selectOne(Program &p) {
  AtenBuilder t{p};
  Value self = t.mainTensor(1, /*notEmpty=*/true);
  Dims dims = p.dims(self);
  size_t d = p.draw.below(dims.size());
  p.offer(t.op("select.int",
               {self, t.dimension(d, dims.size()),
                t.dimension(p.draw.below(dims[d].size), dims[d].size)},
               replaced(dims, d, 1, {})));
}

void torch_rules::expand(Program &p) {
  AtenBuilder t{p};
  Value self = t.mainTensor();
  Dims dims;
  SmallVector<Value> sizes;
  if (p.sizes(self).size() < maxRank && p.draw.chance(50))
    sizes.push_back(t.integer(dims.emplace_back(p.draw.range(1, 3)).size));
  for (Dim dim : p.dims(self)) {
    bool grows = dim == Dim{1} && p.draw.chance(70);
    dims.push_back(grows ? Dim{p.draw.range(2, 3)} : dim);
    sizes.push_back(
        t.integer(!grows && p.draw.chance(50) ? -1 : dims.back().size));
  }
  p.offer(p.draw.chance(50)
              ? t.op("broadcast_to", {self, t.list(sizes)}, dims)
              : t.op("expand", {self, t.list(sizes), t.boolean(false)}, dims));
}

void torch_rules::flip(Program &p) {
  AtenBuilder t{p};
  Value self = t.mainTensor(1);
  Dims dims = p.dims(self);
  auto list =
      llvm::map_to_vector(p.draw.subset(dims.size(), 60), [&](int64_t d) {
        return t.dimension(d, dims.size());
      });
  p.offer(t.op("flip", {self, t.list(list)}, dims));
}

void torch_rules::concatenate(Program &p) {
  AtenBuilder t{p};
  Value self = t.mainTensor(1);
  Dims dims = p.dims(self), other = dims;
  size_t d = p.draw.below(dims.size());
  other[d] = {p.draw.range(1, 3), drawDynamic(p)};
  SmallVector<Value> parts = {self, t.fresh(other, t.elementOf(self))};
  if (p.draw.chance(50))
    std::swap(parts[0], parts[1]);
  dims[d] = {dims[d].size + other[d].size,
             dims[d].isDynamic || other[d].isDynamic};
  p.offer(
      t.op("cat", {t.list(parts), t.dimension(d, dims.size())}, dims, self));
}

} // namespace misfold
