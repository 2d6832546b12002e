//===- Rules.cpp - The table of StableHLO's rules -------------------------===//

#include "backends/xla/generator/Rules.h"

#include "backends/xla/generator/Hlo.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;

namespace misfold {

//===-- Layouts -----------------------------------------------------------===//

static void transposeAxes(Program &p) {
  HloBuilder h{p};
  Value tensor = h.mainTensor(2);
  Shape order = p.draw.permutation(p.sizes(tensor).size());
  p.offer(
      h.op("transpose", tensor,
           ArrayRef<int64_t>(applyPermutation(ArrayRef(p.sizes(tensor)), order))
               .vec(),
           h.integers("permutation", order)));
}

static void reshapeAnyhow(Program &p) {
  HloBuilder h{p};
  Value tensor = h.mainTensor();
  Shape sizes = {numElements(p.sizes(tensor))};
  for (unsigned splits = p.draw.below(4); splits > 0; --splits)
    if (int64_t factor = p.draw.range(1, 6); sizes.back() % factor == 0)
      sizes.push_back(std::exchange(sizes.back(), factor) / factor);
  p.offer(h.reshape(tensor, sizes));
}

static void stridedSlice(Program &p) {
  HloBuilder h{p};
  Value tensor = h.mainTensor(1);
  Shape starts, ends, strides, sizes;
  for (int64_t extent : p.sizes(tensor)) {
    bool isWhole = p.draw.chance(40);
    starts.push_back(isWhole ? 0 : p.draw.range(0, extent - 1));
    ends.push_back(isWhole ? extent : p.draw.range(starts.back() + 1, extent));
    strides.push_back(p.draw.pick({1, 1, 1, 2, 3}));
    sizes.push_back(
        llvm::divideCeilSigned(ends.back() - starts.back(), strides.back()));
  }
  p.offer(h.op("slice", tensor, sizes,
               {h.integers("start_indices", starts),
                h.integers("limit_indices", ends),
                h.integers("strides", strides)}));
}

static void padEdges(Program &p) {
  HloBuilder h{p};
  Value tensor = h.mainTensor(1);
  Shape low, high, interior, sizes;
  for (int64_t extent : p.sizes(tensor)) {
    interior.push_back(p.draw.pick({0, 0, 0, 1, 2}));
    int64_t size = extent + (extent - 1) * interior.back();
    for (Shape *edge : {&low, &high})
      size += edge->emplace_back(
          std::max<int64_t>(p.draw.pick({0, 0, 1, 2, -1, -2}), 1 - size));
    sizes.push_back(size);
  }
  p.offer(h.op("pad", {tensor, h.fresh({}, h.elementOf(tensor))}, sizes,
               {h.integers("edge_padding_low", low),
                h.integers("edge_padding_high", high),
                h.integers("interior_padding", interior)}));
}

/// Some of the dimensions of `tensor`, and at least one.
static Shape someAxes(Program &p, Value tensor) {
  Shape axes = p.draw.permutation(p.sizes(tensor).size());
  axes.resize(p.draw.chance(60) ? 1 : p.draw.range(1, std::ssize(axes)));
  return axes;
}

static void reverseAxes(Program &p) {
  HloBuilder h{p};
  Value tensor = h.mainTensor(1);
  p.offer(h.op("reverse", tensor, p.sizes(tensor),
               h.integers("dimensions", someAxes(p, tensor))));
}

static void concatenateParts(Program &p) {
  HloBuilder h{p};
  SmallVector<Value> parts = {h.mainTensor(1)};
  Shape sizes = p.sizes(parts[0]), other = sizes;
  size_t axis = p.draw.below(sizes.size());
  for (int64_t more = p.draw.range(1, 2); more > 0; --more) {
    other[axis] = p.draw.range(1, 4);
    parts.insert(parts.begin() + p.draw.range(0, std::ssize(parts)),
                 other == p.sizes(parts[0])
                     ? h.sameType(parts[0])
                     : h.fresh(other, h.elementOf(parts[0])));
    sizes[axis] += other[axis];
  }
  p.offer(
      h.op("concatenate", parts, sizes, h.integer("dimension", int64_t(axis))));
}

static void broadcastAxes(Program &p) {
  HloBuilder h{p};
  Value tensor = h.mainTensor();
  Shape own = p.sizes(tensor),
        sizes(own.size() + p.draw.below(2), p.draw.range(1, 4));
  Shape axes = p.draw.permutation(sizes.size());
  axes.resize(own.size());
  if (p.draw.chance(75))
    llvm::sort(axes);
  for (auto [axis, size] : llvm::zip_equal(axes, own))
    sizes[axis] = size == 1 ? sizes[axis] : size;
  p.offer(h.broadcast(tensor, sizes, axes));
}

//===-- Arithmetic --------------------------------------------------------===//

static void binaryOp(Program &p) {
  HloBuilder h{p};
  Value a = h.mainTensor();
  Type element = h.elementOf(a);
  bool hasIota =
      !element.isInteger(1) && !p.sizes(a).empty() && p.draw.chance(12);
  Value b = hasIota ? h.iota(p.sizes(a), element,
                             int64_t(p.draw.below(p.sizes(a).size())))
                    : h.sameType(a);
  if (p.draw.chance(30))
    std::swap(a, b);
  StringRef name =
      element.isInteger(1) || p.draw.chance(55) ? h.drawCombiner(element)
      : element.isFloat()
          ? p.draw.pick({"subtract", "divide"})
          : p.draw.pick({"subtract", "divide", "remainder", "and", "or", "xor",
                         "shift_left", "shift_right_arithmetic",
                         "shift_right_logical"});
  p.offer(h.elementwise(name, {a, b}));
}

static void unaryOp(Program &p) {
  HloBuilder h{p};
  Value a = h.mainTensor();
  Type element = h.elementOf(a);
  p.offer(h.elementwise(
      element.isInteger(1) ? "not"
      : element.isFloat()
          ? p.draw.pick({"negate", "abs", "sign", "floor", "ceil",
                         "round_nearest_even", "round_nearest_afz",
                         "exponential", "tanh", "sqrt", "rsqrt"})
          : p.draw.pick({"negate", "abs", "sign", "not", "popcnt",
                         "count_leading_zeros"}),
      a));
}

static void compareAndSelect(Program &p) {
  HloBuilder h{p};
  Value a = h.mainTensor(), b = h.sameType(a);
  if (!h.elementOf(a).isInteger(1) && p.draw.chance(20))
    return p.offer(h.elementwise("clamp", {b, a, h.sameType(a)}));
  Value condition =
      h.compare(p.draw.pick({"LT", "LE", "EQ", "NE", "GT", "GE"}), a, b);
  p.offer(p.draw.chance(20)
              ? condition
              : h.elementwise("select", {condition, h.sameType(a),
                                         p.draw.chance(50) ? a : b}));
}

static void convertElements(Program &p) {
  HloBuilder h{p};
  Value a = h.mainTensor();
  Builder &b = p.builder;
  p.offer(h.convert(
      a, p.draw.pick<Type>({b.getF32Type(), b.getI32Type(), b.getBF16Type(),
                            b.getF16Type(), b.getI8Type(), b.getI64Type(),
                            b.getF64Type(), b.getI1Type()})));
}

static void reduceAxes(Program &p) {
  HloBuilder h{p};
  Value tensor = h.mainTensor(1);
  p.offer(h.reduce(tensor, someAxes(p, tensor),
                   h.drawCombiner(h.elementOf(tensor))));
}

static void reduceWindow(Program &p) {
  HloBuilder h{p};
  Value tensor = h.mainTensor(1);
  Shape window, strides, dilations, padding, sizes;
  for (int64_t extent : p.sizes(tensor)) {
    bool isPlain = p.draw.chance(40);
    // A window as long as the dimension, with padding before, is a prefix sum.
    bool isPrefix = !isPlain && p.draw.chance(25);
    llvm::append_values(padding,
                        isPrefix  ? extent - 1
                        : isPlain ? 0
                                  : p.draw.range(0, 2),
                        isPrefix || isPlain ? 0 : p.draw.range(0, 2));
    int64_t room = extent + padding.end()[-2] + padding.back();
    dilations.push_back(isPrefix ? 1 : p.draw.pick({1, 1, 1, 2}));
    window.push_back(
        isPrefix  ? extent
        : isPlain ? 1
                  : p.draw.range(1, std::min<int64_t>(
                                        (room - 1) / dilations.back() + 1, 4)));
    strides.push_back(isPrefix || isPlain ? 1 : p.draw.range(1, 3));
    sizes.push_back((room - (window.back() - 1) * dilations.back() - 1) /
                        strides.back() +
                    1);
  }
  StringRef combiner = h.drawCombiner(h.elementOf(tensor));
  auto pairs = DenseIntElementsAttr::get(
      RankedTensorType::get({std::ssize(sizes), 2}, p.builder.getI64Type()),
      ArrayRef(padding));
  p.offer(h.withCombiner(
      h.op("reduce_window",
           {tensor, h.identityOf(combiner, h.elementOf(tensor))}, sizes,
           {h.integers("window_dimensions", window),
            h.integers("window_strides", strides),
            h.integers("window_dilations", dilations),
            {"padding", pairs}},
           nullptr, /*regions=*/1),
      combiner));
}

static void dotProduct(Program &p) {
  HloBuilder h{p};
  Value a = h.mainTensor(1);
  if (h.elementOf(a).isInteger(1))
    return;
  Shape own = p.sizes(a), shared = someAxes(p, a);
  Shape places = p.draw.permutation(shared.size() + p.draw.below(2)),
        sizes(places.size(), p.draw.range(1, 5));
  SmallVector<std::pair<int64_t, int64_t>> batch, contracted;
  for (auto [axis, place] : llvm::zip(shared, places)) {
    sizes[place] = own[axis];
    (contracted.empty() || p.draw.chance(30) ? contracted : batch)
        .emplace_back(axis, place);
  }
  p.offer(h.dot(a, h.fresh(sizes, h.elementOf(a)), batch, contracted));
}

/// Sorts keys with their positions, as `jnp.argsort` does.
static void argsort(Program &p) {
  HloBuilder h{p};
  Value keys = h.mainTensor(1);
  Shape sizes = p.sizes(keys);
  auto axis = int64_t(p.draw.below(sizes.size()));
  SmallVector<Value> operands = {keys,
                                 h.iota(sizes, p.builder.getI32Type(), axis)};
  Operation *sort =
      p.emit("stablehlo.sort", operands, ValueRange(operands).getTypes(),
             {h.integer("dimension", axis),
              {"is_stable", p.builder.getBoolAttr(p.draw.chance(75))}},
             /*regions=*/1);
  Type key = RankedTensorType::get({}, h.elementOf(keys)),
       place = RankedTensorType::get({}, p.builder.getI32Type());
  h.fill(sort->getRegion(0), {key, key, place, place}, [&](ValueRange x) {
    return SmallVector{h.compare(p.draw.pick({"LT", "GT"}), x[0], x[1])};
  });
  p.offer(p.withSizes(sort->getResult(p.draw.below(2)), sizes));
}

static constexpr Rule hloRules[] = {
    {"stablehlo_gather", 10, stablehlo_rules::gather, Rule::Gather},
    {"stablehlo_scatter", 6, stablehlo_rules::scatter, Rule::Gather},
    {"stablehlo_dynamic_slice", 4, stablehlo_rules::dynamicSlice, Rule::Gather},
    {"stablehlo_dynamic_update_slice", 4, stablehlo_rules::dynamicUpdateSlice,
     Rule::Gather},
    {"stablehlo_while", 2, stablehlo_rules::loopOverSlices},
    {"stablehlo_attention", 3, stablehlo_rules::attention, Rule::Attention},
    {"stablehlo_transpose", 5, transposeAxes, Rule::Layout},
    {"stablehlo_reshape", 5, reshapeAnyhow, Rule::Layout},
    {"stablehlo_slice", 5, stridedSlice, Rule::Layout},
    {"stablehlo_pad", 4, padEdges, Rule::Layout},
    {"stablehlo_reverse", 3, reverseAxes, Rule::Layout},
    {"stablehlo_concatenate", 3, concatenateParts, Rule::Layout},
    {"stablehlo_broadcast", 4, broadcastAxes, Rule::Layout},
    {"stablehlo_binary", 8, binaryOp},
    {"stablehlo_unary", 3, unaryOp},
    {"stablehlo_select", 4, compareAndSelect},
    {"stablehlo_convert", 3, convertElements},
    {"stablehlo_reduce", 5, reduceAxes},
    {"stablehlo_reduce_window", 3, reduceWindow},
    {"stablehlo_dot", 5, dotProduct},
    {"stablehlo_sort", 2, argsort},
};

constexpr ProjectRules stablehloRules = {.table = hloRules,
                                         .areExclusive = true};

} // namespace misfold
