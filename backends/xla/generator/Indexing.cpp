//===- Indexing.cpp - Gathers, scatters and slices at an index ------------===//

#include "backends/xla/generator/Hlo.h"
#include "backends/xla/generator/Rules.h"

using namespace mlir;

namespace misfold {

/// A new tensor of indices that are mostly below `limit`. StableHLO defines
/// what an index out of range does, so some are.
static Value hloIndices(const HloBuilder &h, const Shape &sizes, int64_t limit,
                        Type type) {
  Value indices =
      h.fresh(sizes, h.p.builder.getIntegerType(type.getIntOrFloatBitWidth()),
              [limit](ElementType element, Flavour flavour, int64_t position,
                      Random &random) {
                if (flavour == Flavour::Wild && random.chance(25))
                  return edgeCaseData(element, flavour, position, random);
                return Element::integer(
                    element, random.chance(15) ? random.range(-2, limit + 1)
                                               : random.range(0, limit - 1));
              });
  return h.convert(indices, type);
}

/// The operand to index. Some have more rows than a narrow index can count.
static Value drawTable(const HloBuilder &h) {
  Choices &draw = h.p.draw;
  if (!draw.chance(12))
    return h.mainTensor(1);
  Shape sizes(draw.range(1, 2), 1);
  sizes[draw.below(sizes.size())] = draw.pick({129, 200, 257, 300});
  return h.fresh(sizes, h.drawElement());
}

static Type drawIndexType(Program &p) {
  unsigned width = p.draw.pick({32U, 32U, 32U, 64U, 16U, 8U});
  return p.draw.chance(15) ? p.builder.getIntegerType(width, /*isSigned=*/false)
                           : p.builder.getIntegerType(width);
}

namespace {
/// The dimension numbers that a gather and a scatter share, and their indices.
struct Slices {
  Slices(const HloBuilder &h, Value operand);
  /// The attribute's text, with `names` for the first five fields.
  std::string text(ArrayRef<StringRef> names) const;

  Shape windowAxes, droppedAxes, operandBatch, indicesBatch, startAxes;
  int64_t vectorAxis;
  /// The sizes of one slice, and of all of them as one tensor.
  Shape sliceSizes, sizes;
  Value indices;
};
} // namespace

Slices::Slices(const HloBuilder &h, Value operand) {
  Choices &draw = h.p.draw;
  Shape extents = h.p.sizes(operand), window;
  Shape order = draw.permutation(extents.size());
  for (int64_t axis : order)
    if (startAxes.empty() || draw.chance(30))
      startAxes.push_back(axis);
    else if (draw.chance(30))
      operandBatch.push_back(axis);
  llvm::sort(operandBatch);
  for (int64_t axis : axesBelow(extents.size())) {
    bool isStart = llvm::is_contained(startAxes, axis),
         isBatch = llvm::is_contained(operandBatch, axis);
    bool isDropped = !isBatch && draw.chance(isStart ? 60 : 10);
    sliceSizes.push_back(isBatch || isDropped ? 1
                         : isStart || draw.chance(30)
                             ? draw.range(1, extents[axis])
                             : extents[axis]);
    if (isDropped)
      droppedAxes.push_back(axis);
    else if (!isBatch)
      window.push_back(sliceSizes.back());
  }

  Shape places =
      draw.permutation(operandBatch.size() + draw.weighted({2, 8, 4}));
  for (size_t i = 0; i < places.size(); ++i)
    sizes.push_back(draw.range(1, 4));
  Shape indexSizes;
  vectorAxis =
      draw.chance(60) ? std::ssize(sizes) : draw.range(0, std::ssize(sizes));
  for (auto [axis, place] : llvm::zip(operandBatch, places)) {
    sizes[place] = extents[axis];
    indicesBatch.push_back(place < vectorAxis ? place : place + 1);
  }
  indexSizes = sizes;
  if (vectorAxis < std::ssize(sizes) || startAxes.size() > 1 || draw.chance(70))
    indexSizes.insert(indexSizes.begin() + vectorAxis, std::ssize(startAxes));
  indices = hloIndices(h, indexSizes, extents[draw.pick(startAxes)],
                       drawIndexType(h.p));

  bool isLast = draw.chance(50);
  for (int64_t size : window) {
    windowAxes.push_back(
        isLast ? std::ssize(sizes)
               : draw.range(windowAxes.empty() ? 0 : windowAxes.back() + 1,
                            std::ssize(sizes)));
    sizes.insert(sizes.begin() + windowAxes.back(), size);
  }
}

std::string Slices::text(ArrayRef<StringRef> names) const {
  std::string fields;
  for (auto [name, axes] :
       llvm::zip_equal(names, std::array{windowAxes, droppedAxes, operandBatch,
                                         indicesBatch, startAxes}))
    if (!axes.empty())
      fields += formatv("{0} = {1}, ", name, formatIndices(axes));
  return formatv("<{0}index_vector_dim = {1}>", fields, vectorAxis);
}

void stablehlo_rules::gather(Program &p) {
  HloBuilder h{p};
  Value operand = drawTable(h);
  Slices slices(h, operand);
  std::string numbers = slices.text(
      {"offset_dims", "collapsed_slice_dims", "operand_batching_dims",
       "start_indices_batching_dims", "start_index_map"});
  p.offer(h.op("gather", {operand, slices.indices}, slices.sizes,
               {h.own("dimension_numbers", "gather" + numbers),
                h.integers("slice_sizes", slices.sliceSizes)}));
}

void stablehlo_rules::scatter(Program &p) {
  HloBuilder h{p};
  Value operand = drawTable(h);
  Slices slices(h, operand);
  if (numElements(slices.sizes) > p.style.mostElements)
    return;
  std::string numbers = slices.text(
      {"update_window_dims", "inserted_window_dims", "input_batching_dims",
       "scatter_indices_batching_dims", "scatter_dims_to_operand_dims"});
  Value updates = h.fresh(slices.sizes, h.elementOf(operand));
  p.offer(h.withCombiner(
      h.op("scatter", {operand, slices.indices, updates}, p.sizes(operand),
           h.own("scatter_dimension_numbers", "scatter" + numbers), nullptr,
           /*regions=*/1),
      p.draw.chance(35) ? "" : h.drawCombiner(h.elementOf(operand))));
}

/// Draws the sizes of a slice of `operands[0]`, and appends its starts.
static Shape drawSlice(const HloBuilder &h, SmallVector<Value> &operands) {
  Type type = drawIndexType(h.p);
  Shape sizes = h.p.sizes(operands[0]);
  for (int64_t &size : sizes) {
    operands.push_back(h.p.draw.chance(30) ? h.splat({}, type, 0)
                                           : hloIndices(h, {}, size, type));
    size = h.p.draw.chance(40) ? size : h.p.draw.range(1, size);
  }
  return sizes;
}

void stablehlo_rules::dynamicSlice(Program &p) {
  HloBuilder h{p};
  SmallVector<Value> operands = {drawTable(h)};
  Shape sizes = drawSlice(h, operands);
  p.offer(
      h.op("dynamic_slice", operands, sizes, h.integers("slice_sizes", sizes)));
}

void stablehlo_rules::dynamicUpdateSlice(Program &p) {
  HloBuilder h{p};
  SmallVector<Value> operands = {drawTable(h)};
  Shape sizes = drawSlice(h, operands);
  operands.insert(operands.begin() + 1,
                  h.fresh(sizes, h.elementOf(operands[0])));
  p.offer(h.op("dynamic_update_slice", operands, p.sizes(operands[0])));
}

/// A loop that reads one row of a tensor and updates the next, as
/// `jax.lax.scan` and a KV cache do.
void stablehlo_rules::loopOverSlices(Program &p) {
  HloBuilder h{p};
  Value tensor = h.mainTensor(1);
  Type i32 = p.builder.getI32Type();
  Shape sizes = p.sizes(tensor), row = sizes;
  size_t axis = p.draw.below(sizes.size());
  row[axis] = p.draw.chance(75) ? 1 : p.draw.range(1, sizes[axis]);
  SmallVector<Value> state = {
      h.splat({}, i32, double(p.draw.pick({0, 0, 1, -1}))), tensor};
  TypeRange types = ValueRange(state).getTypes();
  Operation *loop = p.emit("stablehlo.while", state, types, {}, /*regions=*/2);
  h.fill(loop->getRegion(0), types, [&](ValueRange x) {
    return SmallVector{
        h.compare("LT", x[0],
                  h.splat({}, i32, double(p.draw.range(0, sizes[axis] + 1))))};
  });
  h.fill(loop->getRegion(1), types, [&](ValueRange x) {
    auto at = [&](SmallVector<Value> operands, Value start) {
      for (size_t d = 0; d < sizes.size(); ++d)
        operands.push_back(d == axis ? start : h.splat({}, i32, 0));
      return operands;
    };
    auto read = [&](Value start) {
      return h.op("dynamic_slice", at({x[1]}, start), row,
                  h.integers("slice_sizes", row));
    };
    Value next = h.elementwise(
        "add", {x[0], h.splat({}, i32, double(p.draw.pick({1, 1, 1, 2})))});
    Value update = h.elementwise(h.drawCombiner(h.elementOf(tensor)),
                                 {read(x[0]), read(next)});
    return SmallVector{
        next, h.op("dynamic_update_slice",
                   at({x[1], update}, p.draw.chance(70) ? next : x[0]), sizes)};
  });
  p.offer(p.withSizes(loop->getResult(1), sizes));
}

} // namespace misfold
