//===- Rules.cpp - The torch rule table, with gathers and attention -------===//

#include "backends/torch/generator/Rules.h"

#include "backends/torch/generator/Aten.h"
#include "generators/workloads/attention/Data.h"

using namespace mlir;

namespace misfold {

/// A new tensor of indices below `count`. They are i64, or sometimes i32 if
/// `mayBeNarrow`.
static Value indices(const AtenBuilder &t, const Dims &dims, int64_t count,
                     bool mayBeNarrow) {
  unsigned width = mayBeNarrow && t.p.draw.chance(25) ? 32 : 64;
  return t.fresh(dims, t.p.builder.getIntegerType(width),
                 integersIn(0, count - 1));
}

static void gather(Program &p) {
  AtenBuilder t{p};
  Value self = t.mainTensor(1, /*notEmpty=*/true);
  Dims source = p.dims(self), dims = source;
  size_t axis = p.draw.below(dims.size());
  bool isSmaller = p.draw.chance(50);
  for (Dim &dim : dims)
    if (isSmaller && p.draw.chance(60))
      dim.size = p.draw.range(1, std::min<int64_t>(dim.size, 8));
  dims[axis] = {p.draw.range(1, 5), drawDynamic(p)};
  p.offer(t.op("gather",
               {self, t.dimension(axis, dims.size()),
                indices(t, dims, source[axis].size, /*mayBeNarrow=*/false),
                t.boolean(false)},
               dims));
}

static void indexSelect(Program &p) {
  AtenBuilder t{p};
  Value self = t.mainTensor(1, /*notEmpty=*/true);
  Dims dims = p.dims(self);
  size_t axis = p.draw.below(dims.size());
  Dims count = {{p.draw.range(1, 5), drawDynamic(p)}};
  if (p.draw.chance(10))
    count.clear();
  Value index = indices(t, count, dims[axis].size, /*mayBeNarrow=*/true);
  dims[axis] = count.empty() ? Dim{1} : count[0];
  p.offer(t.op("index_select", {self, t.dimension(axis, dims.size()), index},
               dims));
}

static void embedding(Program &p) {
  AtenBuilder t{p};
  Value weight = t.mainTensor(2, /*notEmpty=*/true);
  if (p.sizes(weight).size() != 2)
    weight = t.fresh({{p.draw.range(1, 6), drawDynamic(p)},
                      {p.draw.range(1, 5), drawDynamic(p)}},
                     drawFloatType(p));
  Dims table = p.dims(weight), dims(p.draw.weighted({1, 6, 8, 3}));
  for (Dim &dim : dims)
    dim = {p.draw.range(1, 3), drawDynamic(p)};
  Value index = indices(t, dims, table[0].size, /*mayBeNarrow=*/true);
  dims.push_back(table[1]);
  p.offer(t.op("embedding",
               {weight, index, t.integer(p.draw.chance(25) ? 0 : -1),
                t.boolean(false), t.boolean(false)},
               dims));
}

static void attention(Program &p) {
  AtenBuilder t{p};
  Type element = drawFloatType(p);
  auto draw = [&](int64_t most) {
    return Dim{p.draw.range(1, most), drawDynamic(p)};
  };
  Dims batch(p.draw.pick({2, 2, 1, 3}));
  for (Dim &dim : batch)
    dim = draw(3);
  Dim queries = draw(4), keys = draw(6), features = {p.draw.range(1, 4)};
  Dim columns = p.draw.chance(50) ? features : Dim{p.draw.range(1, 4)};
  auto with = [](Dims dims, Dim rows, Dim last) {
    dims.append({rows, last});
    return dims;
  };

  // Grouped-query attention: Q has twice as many heads as K and V.
  Dims shared = batch;
  bool hasGroups = batch.size() == 2 && p.draw.chance(20);
  if (hasGroups)
    batch.back() = {(shared.back() = {shared.back().size}).size * 2};
  SmallVector<Value> operands = {
      t.fresh(with(batch, queries, features), element, queryData),
      t.fresh(with(shared, keys, features), element, integersIn(-2, 2)),
      t.fresh(with(shared, keys, columns), element, valueData)};

  enum : uint8_t { Plain, Causal, Boolean, Additive };
  unsigned kind = p.draw.weighted({8, 3, 4, 4});
  Dims mask = with(batch, queries, keys);
  if (p.draw.chance(30))
    mask[p.draw.below(mask.size() - 1)] = {1};
  if (p.draw.chance(20))
    mask.erase(mask.begin(), mask.end() - 2);
  operands.append(
      {kind < Boolean
           ? t.none()
           : t.fresh(mask, kind == Boolean ? p.builder.getI1Type() : element,
                     maskData),
       t.real(0), t.boolean(kind == Causal),
       p.draw.chance(35) ? t.real(p.draw.pick({0.5, 0.25, 1.0, 0.3}))
                         : t.none(),
       t.boolean(hasGroups)});
  p.offer(t.op("scaled_dot_product_attention", operands,
               with(batch, queries, columns)));
}

namespace t = torch_rules;

static constexpr Rule table[] = {
    {"torch_gather", 8, gather, Rule::Gather},
    {"torch_index_select", 5, indexSelect, Rule::Gather},
    {"torch_embedding", 4, embedding, Rule::Gather},
    {"torch_attention", 4, attention, Rule::Attention},
    {"torch_view", 8, t::view, Rule::Layout},
    {"torch_flatten", 3, t::flatten, Rule::Layout},
    {"torch_unflatten", 3, t::unflatten, Rule::Layout},
    {"torch_unsqueeze", 3, t::unsqueeze, Rule::Layout},
    {"torch_squeeze", 3, t::squeeze, Rule::Layout},
    {"torch_permute", 5, t::permute, Rule::Layout},
    {"torch_transpose", 4, t::transpose, Rule::Layout},
    {"torch_slice", 8, t::slice, Rule::Layout},
    {"torch_select", 3, t::selectOne, Rule::Layout},
    {"torch_expand", 3, t::expand, Rule::Layout},
    {"torch_flip", 2, t::flip, Rule::Layout},
    {"torch_cat", 2, t::concatenate, Rule::Layout},
};

constexpr ProjectRules torchRules = {.table = table, .areExclusive = true};

} // namespace misfold
