//===- Rules.cpp - Generator rules for Triton kernels ---------------------===//

#include "backends/triton/generator/Rules.h"

#include "backends/triton/generator/Kernel.h"
#include "generators/engine/Expression.h"
#include "generators/workloads/attention/Data.h"
#include "ir/case/Constants.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace misfold {

static void load(Program &p) {
  KernelBuilder t{p};
  Shape sizes = t.drawShape();
  p.offer(t.load(sizes, t.drawElement()));
}

static Value drawIndices(const KernelBuilder &t, const Shape &sizes,
                         int64_t count) {
  unsigned width = t.p.draw.pick({32, 32, 64, 16, 8});
  return t.load(sizes, t.p.builder.getIntegerType(width),
                integersIn(0, count - 1));
}

static void gather(Program &p) {
  KernelBuilder t{p};
  Value source = t.mainTensor();
  Shape sizes = p.sizes(source);
  size_t d = p.draw.below(sizes.size());
  int64_t count = std::exchange(sizes[d], 1);
  sizes[d] = std::min(maxKernelElements / numElements(sizes),
                      int64_t(1) << p.draw.range(0, 6));
  p.offer(
      t.op("gather", {source, drawIndices(t, sizes, count)}, sizes, t.axis(d)));
}

/// An indirect load: loads indices, and uses them to load whole rows or single
/// elements of a table.
static void lookUp(Program &p) {
  KernelBuilder t{p};
  Shape sizes = t.drawShape();
  Type element = t.drawElement(), i32 = p.builder.getI32Type();
  int64_t rows = p.draw.range(2, 40);
  int64_t length = sizes.size() == 2 && p.draw.chance(70) ? sizes[1] : 0;
  Value offsets =
      convert(p, drawIndices(t, length ? Shape{sizes[0]} : sizes, rows), i32);
  Value pointers = t.splat(
      t.buffer(element, rows * std::max<int64_t>(length, 1), anyData), sizes);
  if (length) {
    Value stride = t.constant({sizes[0]}, i32,
                              Element::integer(*elementTypeOf(i32), length));
    Value columns = t.op("make_range", {}, {length},
                         {{"end", p.builder.getI32IntegerAttr(int32_t(length))},
                          {"start", p.builder.getI32IntegerAttr(0)}},
                         i32);
    pointers =
        t.op("addptr",
             {pointers,
              t.along(emitNamed(p, "arith.muli", {offsets, stride}), 0, sizes)},
             sizes);
    offsets = t.along(columns, 1, sizes);
  }
  p.offer(
      t.op("load", t.op("addptr", {pointers, offsets}, sizes), sizes,
           {{"operandSegmentSizes", p.builder.getDenseI32ArrayAttr({1, 0, 0})}},
           element));
}

static StringRef drawCombinerName(Program &p, Type element) {
  if (element.isFloat())
    return p.draw.pick({"arith.addf", "arith.addf", "arith.maxnumf",
                        "arith.minnumf", "arith.maximumf", "arith.minimumf"});
  return p.draw.pick({"arith.addi", "arith.addi", "arith.maxsi", "arith.minsi",
                      "arith.maxui", "arith.minui", "arith.xori", "arith.ori",
                      "arith.andi", "arith.muli"});
}

/// Emits a `tt.reduce` of `sources` along dimension `d`, or a `tt.scan` if
/// `isReverse` has a value. `body` emits the combining region.
static ValueRange combined(const KernelBuilder &t, ValueRange sources, size_t d,
                           Body body, std::optional<bool> isReverse = {}) {
  Program &p = t.p;
  Shape sizes = p.sizes(sources.front());
  SmallVector<NamedAttribute> attributes = {t.axis(d)};
  if (isReverse)
    attributes.emplace_back("reverse", p.builder.getBoolAttr(*isReverse));
  else
    sizes.erase(sizes.begin() + d);
  SmallVector<Type> elements = llvm::map_to_vector(sources, elementOf), types;
  for (Type element : elements)
    types.push_back(sizes.empty() ? element
                                  : RankedTensorType::get(sizes, element));
  std::string name = isReverse ? "tt.scan" : "tt.reduce";
  Operation *op = p.emit(name, sources, types, attributes, /*regions=*/1);
  elements.append(SmallVector(elements));
  p.within(op->getRegion(0), elements,
           [&](ValueRange x) { p.emit(name + ".return", body(x), {}); });
  for (Value result : op->getResults())
    p.withSizes(result, sizes);
  return op->getResults();
}

static Value combined(const KernelBuilder &t, Value source, size_t d,
                      StringRef name, std::optional<bool> isReverse = {}) {
  return combined(
      t, source, d,
      [&](ValueRange x) { return SmallVector{emitNamed(t.p, name, x)}; },
      isReverse)[0];
}

static void reduce(Program &p) {
  KernelBuilder t{p};
  Value source = t.mainTensor();
  Shape sizes = p.sizes(source);
  size_t d = p.draw.below(sizes.size());
  StringRef name = drawCombinerName(p, elementOf(source));
  Value result = combined(t, source, d, name);
  p.offer(p.draw.chance(30)
              ? emitNamed(p, name, {source, t.repeated(result, d, sizes)})
              : result);
}

static void scan(Program &p) {
  KernelBuilder t{p};
  Value source = t.mainTensor();
  size_t d = p.draw.below(p.sizes(source).size());
  StringRef name = drawCombinerName(p, elementOf(source));
  // The evaluator computes a separate rounding-error bound for each prefix of a
  // float sum, which is too slow for long scans.
  if (name == "arith.addf" && p.sizes(source)[d] > 64)
    name = "arith.maximumf";
  p.offer(combined(t, source, d, name, p.draw.chance(40)));
}

/// A `tt.reduce` of two tensors, like an argmax: the maximum of the first, and
/// the matching element of the second. Ties go to the smaller such element, so
/// that the order of the reduction does not matter.
static void argmax(Program &p) {
  using enum arith::CmpIPredicate;
  KernelBuilder t{p};
  Shape sizes = t.drawShape();
  SmallVector<Value> sources;
  for (int i = 0; i < 2; ++i)
    sources.push_back(
        t.load(sizes, p.builder.getIntegerType(p.draw.pick({32, 8, 64, 16}))));
  ValueRange results =
      combined(t, sources, p.draw.below(sizes.size()), [&](ValueRange x) {
        Value isEarlier = p.emit<arith::CmpIOp>(slt, x[1], x[3]);
        Value wins = p.emit<arith::AndIOp>(
            isEarlier, p.emit<arith::CmpIOp>(eq, x[0], x[2]));
        wins =
            p.emit<arith::OrIOp>(wins, p.emit<arith::CmpIOp>(sgt, x[0], x[2]));
        return SmallVector<Value>{p.emit<arith::SelectOp>(wins, x[0], x[2]),
                                  p.emit<arith::SelectOp>(wins, x[1], x[3])};
      });
  for (Value result : results)
    p.offer(result);
}

/// Attention for a single query, with multiplies and `tt.reduce` in place of
/// `tt.dot`.
static void attention(Program &p) {
  KernelBuilder t{p};
  Type f32 = p.builder.getF32Type(), stored = drawFloatType(p);
  Shape sizes = {int64_t(1) << p.draw.range(1, 5), int64_t(1)
                                                       << p.draw.range(0, 4)};
  Shape keys = {sizes[0]};
  auto input = [&](const Shape &shape, const Filler &filler) {
    return convert(p, t.load(shape, stored, filler), f32);
  };
  auto sum = [&](Value terms, size_t d) {
    return combined(t, terms, d, "arith.addf");
  };
  Value query = t.along(input({sizes[1]}, queryData), 1, sizes);
  Value scores = sum(
      emitNamed(p, "arith.mulf", {query, input(sizes, integersIn(-2, 2))}), 1);
  Value largest = t.splat(combined(t, scores, 0, "arith.maxnumf"), keys);
  Value weights = emitNamed(p, p.draw.pick({"math.exp", "math.exp2"}),
                            emitNamed(p, "arith.subf", {scores, largest}));
  weights =
      emitNamed(p, "arith.divf", {weights, t.splat(sum(weights, 0), keys)});
  p.offer(sum(emitNamed(p, "arith.mulf",
                        {t.along(weights, 0, sizes), input(sizes, valueData)}),
              0));
}

static void arithmetic(Program &p) {
  KernelBuilder t{p};
  Value a = t.mainTensor(), b = t.partner(a);
  StringRef name = elementOf(a).isFloat()
                       ? p.draw.pick({"arith.subf", "arith.mulf"})
                       : p.draw.pick({"arith.subi", "arith.muli"});
  if (p.draw.chance(60))
    name = drawCombinerName(p, elementOf(a));
  p.offer(emitNamed(p, name, {a, b}));
}

static void choose(Program &p) {
  KernelBuilder t{p};
  Value a = t.mainTensor(), b = t.partner(a);
  Shape sizes = p.sizes(a);
  Value isFirst =
      elementOf(a).isFloat()
          ? p.emitTensor<arith::CmpFOp>(
                sizes, arith::CmpFPredicate(p.draw.range(1, 6)), a, b)
          : p.emitTensor<arith::CmpIOp>(
                sizes, arith::CmpIPredicate(p.draw.range(0, 9)), a, b);
  p.offer(p.emitTensor<arith::SelectOp>(sizes, isFirst, t.partner(a), b));
}

static void convertElements(Program &p) {
  KernelBuilder t{p};
  Value source = t.mainTensor();
  Type type = p.typeOf(drawAnyElementType(p.draw));
  if (!type.isIndex() && !type.isInteger(1) && type != elementOf(source))
    p.offer(convert(p, source, type, p.draw.chance(30)));
}

static void transpose(Program &p) {
  KernelBuilder t{p};
  Value source = t.mainTensor(2);
  Shape order = p.draw.permutation(p.sizes(source).size());
  p.offer(t.op("trans", source, sizesOf(select(p.dims(source), order)),
               {{"order", p.builder.getDenseI32ArrayAttr(SmallVector<int32_t>(
                              order.begin(), order.end()))}}));
}

static void reshape(Program &p) {
  KernelBuilder t{p};
  Value source = t.mainTensor();
  Shape sizes(p.draw.range(1, 3), 1);
  for (int64_t left = numElements(p.sizes(source)); left > 1; left /= 2)
    sizes[p.draw.below(sizes.size())] *= 2;
  p.offer(t.op("reshape", source, sizes));
}

static void broadcast(Program &p) {
  KernelBuilder t{p};
  Value source = t.mainTensor();
  Shape sizes = p.sizes(source);
  size_t d = p.draw.below(sizes.size() + 1);
  sizes.insert(sizes.begin() + d, int64_t(1) << p.draw.range(0, 4));
  if (sizes.size() <= 4)
    p.offer(t.repeated(source, d, sizes));
}

static void join(Program &p) {
  KernelBuilder t{p};
  Value source = t.mainTensor();
  Shape sizes = p.sizes(source);
  sizes.push_back(2);
  if (sizes.size() <= 4)
    p.offer(t.op("join", {source, t.partner(source)}, sizes));
}

static void split(Program &p) {
  KernelBuilder t{p};
  Value source = t.mainTensor();
  Shape sizes = p.sizes(source);
  if (sizes.back() == 1)
    return;
  if (sizes.back() == 2 && sizes.size() > 1) {
    sizes.pop_back();
  } else {
    sizes.back() /= 2;
    Shape pairs = sizes;
    pairs.push_back(2);
    source = t.op("reshape", source, pairs);
  }
  Type type = RankedTensorType::get(sizes, elementOf(source));
  for (Value half : p.emit("tt.split", source, {type, type})->getResults())
    p.offer(p.withSizes(half, sizes));
}

/// Emits an `scf.for` that combines a carried tile with another tile in each
/// iteration, sometimes with a reduction or a gather in the body.
static void loop(Program &p) {
  KernelBuilder t{p};
  Value init = t.mainTensor();
  Type i32 = p.builder.getI32Type();
  Shape sizes = p.sizes(init);
  SmallVector<Value, 3> bounds;
  for (int64_t number : {int64_t(0), p.draw.range(2, 4), int64_t(1)})
    bounds.push_back(
        t.constant({}, i32, Element::integer(*elementTypeOf(i32), number)));
  auto op = p.emit<scf::ForOp>(bounds[0], bounds[1], bounds[2], init);
  p.within(op.getRegion(), {i32, init.getType()}, [&](ValueRange x) {
    Value carried = p.withSizes(x[1], sizes), next = t.partner(carried);
    size_t d = p.draw.below(sizes.size());
    StringRef name = drawCombinerName(p, elementOf(init));
    if (p.draw.chance(40))
      next = t.repeated(combined(t, next, d, name), d, sizes);
    else if (p.draw.chance(40))
      carried = t.op("gather", {carried, drawIndices(t, sizes, sizes[d])},
                     sizes, t.axis(d));
    p.emit<scf::YieldOp>(emitNamed(p, name, {carried, next}));
  });
  p.offer(p.withSizes(op.getResult(0), sizes));
}

static constexpr Rule table[] = {
    {"triton_load", 4, load},
    {"triton_gather", 12, gather, Rule::Gather},
    {"triton_look_up", 4, lookUp, Rule::Gather},
    {"triton_attention", 2, attention, Rule::Attention},
    {"triton_reduce", 8, reduce},
    {"triton_scan", 4, scan},
    {"triton_argmax", 2, argmax},
    {"triton_arithmetic", 6, arithmetic},
    {"triton_select", 3, choose},
    {"triton_convert", 4, convertElements},
    {"triton_loop", 3, loop},
    {"triton_transpose", 4, transpose, Rule::Layout},
    {"triton_reshape", 4, reshape, Rule::Layout},
    {"triton_broadcast", 3, broadcast, Rule::Layout},
    {"triton_join", 2, join, Rule::Layout},
    {"triton_split", 2, split, Rule::Layout},
};

constexpr ProjectRules tritonRules = {.table = table,
                                      .areExclusive = true,
                                      .maxElements = maxKernelElements,
                                      .finish = finishKernel};

} // namespace misfold
