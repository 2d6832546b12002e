//===- Attention.cpp - Attention, as JAX writes it ------------------------===//

#include "backends/xla/generator/Hlo.h"
#include "backends/xla/generator/Rules.h"
#include "generators/workloads/attention/Data.h"

using namespace mlir;

namespace misfold {

/// Keys or values of [batch, keys, heads, features]. With a page table of
/// [batch, pages], they are gathered from a pool of pages.
static Value cacheOf(const HloBuilder &h, const Shape &sizes, Type element,
                     const Filler &filler, Value pageTable, int64_t poolSize) {
  if (!pageTable)
    return h.fresh(sizes, element, filler);
  int64_t pages = h.p.sizes(pageTable)[1], pageSize = sizes[1] / pages;
  Value pool =
      h.fresh({poolSize, pageSize, sizes[2], sizes[3]}, element, filler);
  return h.reshape(
      h.op("gather", {pool, pageTable},
           {sizes[0], pages, pageSize, sizes[2], sizes[3]},
           {h.own("dimension_numbers",
                  "gather<offset_dims = [2, 3, 4], collapsed_slice_dims = [0], "
                  "start_index_map = [0], index_vector_dim = 2>"),
            h.integers("slice_sizes", {1, pageSize, sizes[2], sizes[3]})}),
      sizes);
}

/// Hides some of `scores`, whose last dimensions are the queries and the keys.
/// Each query still sees a key.
static Value masked(const HloBuilder &h, Value scores) {
  Program &p = h.p;
  Shape sizes = p.sizes(scores);
  int64_t keyAxis = std::ssize(sizes) - 1, keys = sizes.back(),
          queries = sizes[keyAxis - 1];
  Type i32 = p.builder.getI32Type();
  Value key = h.iota(sizes, i32, keyAxis), isVisible;
  if (p.draw.chance(30)) {
    isVisible = h.compare(
        "LT", key,
        h.broadcast(h.fresh({sizes[0]}, i32, integersIn(1, keys)), sizes, {0}));
  } else {
    Value last = h.elementwise(
        "add",
        {h.iota(sizes, i32, keyAxis - 1),
         h.splat(sizes, i32, double(std::max<int64_t>(keys - queries, 0)))});
    isVisible = h.compare("LE", key, last);
    if (keys >= queries && p.draw.chance(30)) {
      Value first = h.elementwise(
          "subtract",
          {last, h.splat(sizes, i32, double(p.draw.range(1, keys)))});
      isVisible =
          h.elementwise("and", {isVisible, h.compare("GT", key, first)});
    }
  }
  return h.elementwise("select",
                       {isVisible, scores,
                        h.splat(sizes, h.elementOf(scores),
                                p.draw.chance(60) ? -INFINITY : -30000)});
}

static Value softmaxOf(const HloBuilder &h, Value scores) {
  Shape sizes = h.p.sizes(scores);
  auto overRow = [&](Value tensor, StringRef combiner) {
    return h.broadcast(h.reduce(tensor, {std::ssize(sizes) - 1}, combiner),
                       sizes, axesBelow(sizes.size() - 1));
  };
  Value powers = h.elementwise(
      "exponential",
      h.elementwise("subtract", {scores, overRow(scores, "maximum")}));
  return h.elementwise("divide", {powers, overRow(powers, "add")});
}

void stablehlo_rules::attention(Program &p) {
  HloBuilder h{p};
  Type element = drawFloatType(p);
  Type wide = element.getIntOrFloatBitWidth() < 32 && p.draw.chance(70)
                  ? p.builder.getF32Type()
                  : element;
  bool isLong = p.draw.chance(25);
  int64_t batch = p.draw.range(1, 2), heads = p.draw.range(1, 3),
          group = p.draw.pick({1, 1, 2, 4});
  int64_t queries = isLong ? p.draw.pick({1, 7, 16, 33}) : p.draw.range(1, 4);
  int64_t features = isLong ? p.draw.pick({8, 16, 24, 64}) : p.draw.range(1, 4);
  int64_t pages = p.draw.range(1, 4), pool = pages + p.draw.range(0, 3);
  int64_t keys =
      pages * (isLong ? p.draw.pick({8, 16, 17, 33}) : p.draw.range(1, 3));

  Value table = p.draw.chance(50)
                    ? h.fresh({batch, pages}, p.builder.getI32Type(),
                              integersIn(0, pool - 1))
                    : nullptr;
  Shape cache = {batch, keys, heads, features};
  Value query =
      h.fresh({batch, group, queries, heads, features}, element, queryData);
  Value key = cacheOf(h, cache, element, integersIn(-2, 2), table, pool);
  Value value = cacheOf(h, cache, element, valueData, table, pool);
  // The scores are [batch, heads, group, queries, keys].
  Value scores = h.dot(query, key, {{0, 0}, {3, 2}}, {{4, 3}}, wide);
  scores = h.elementwise(
      "multiply", {scores, h.splat(p.sizes(scores), wide,
                                   p.draw.pick({0.125, 0.25, 0.5, 0.3}))});
  if (p.draw.chance(70))
    scores = masked(h, scores);
  Value result = h.convert(h.dot(h.convert(softmaxOf(h, scores), element),
                                 value, {{0, 0}, {1, 2}}, {{4, 1}}, wide),
                           element);
  if (numElements(p.sizes(result)) > p.style.mostElements)
    return p.offerLarge(result);
  p.offer(result);
}

} // namespace misfold
