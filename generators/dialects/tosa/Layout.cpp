//===- Layout.cpp - Rules for tosa ops that rearrange elements ------------===//

#include "generators/dialects/tosa/Rules.h"
#include "ir/case/Constants.h"

using namespace mlir;

namespace misfold::tosa_rules {

void reshape(Program &p) {
  Value x = input(p);
  int64_t count = numElements(p.sizes(x));
  Shape sizes(p.draw.range(count > 1, 4), 1);
  for (int64_t factor = 2; count > 1; ++factor)
    for (; count % factor == 0; count /= factor)
      sizes[p.draw.below(sizes.size())] *= factor;
  p.offer(reshaped(p, x, p.draw.chance(10) ? p.sizes(x) : sizes));
}

void transpose(Program &p) {
  Value x = input(p, {.leastRank = p.draw.chance(90) ? 2U : 1U});
  size_t rank = p.sizes(x).size();
  Shape permutation = p.draw.permutation(rank);
  // Usually undo the latest transpose, so that the two can cancel.
  if (p.draw.chance(65))
    for (auto [d, from] : llvm::enumerate(latestPermutation(p, rank)))
      permutation[from] = int64_t(d);
  p.offer(permuted(p, x, permutation));
}

void slice(Program &p) {
  Value x = input(p, {.leastRank = 1});
  Dims dims = p.dims(x);
  Shape starts, sizes;
  for (Dim &dim : dims) {
    bool isWhole = !p.draw.chance(55);
    starts.push_back(isWhole ? 0 : p.draw.below(dim.size));
    int64_t rest = dim.size - starts.back();
    dim.size = isWhole ? rest : p.draw.range(1, rest);
    bool isOpen = dim.size == rest && p.draw.chance(dim.isDynamic ? 60 : 8);
    sizes.push_back(isOpen ? -1 : dim.size);
    dim.isDynamic &= isOpen;
  }
  p.offer(emit(p, "slice", dims, elementOf(x),
               {x, constantShape(p, starts), constantShape(p, sizes)}));
}

void tile(Program &p) {
  Value x = input(p, {.leastRank = 1});
  Dims dims = p.dims(x);
  Shape multiples;
  for (Dim &dim : dims) {
    multiples.push_back(p.draw.pick({1, 1, 1, 2, 2, 3}));
    dim.size *= multiples.back();
  }
  p.offer(
      emit(p, "tile", dims, elementOf(x), {x, constantShape(p, multiples)}));
}

void concat(Program &p) {
  Value x = input(p, {.leastRank = 1});
  Dims dims = p.dims(x);
  size_t axis = p.draw.below(dims.size());
  // Often reuse the producer's axis, since a pattern merges nested
  // concatenations along the same axis.
  if (Operation *op = x.getDefiningOp();
      op && op->hasAttr("axis") && p.draw.chance(60))
    axis = std::min<size_t>(op->getAttrOfType<IntegerAttr>("axis").getInt(),
                            dims.size() - 1);

  SmallVector<Value> pieces = {x};
  for (unsigned count = p.draw.weighted({1, 6, 3, 1}); count > 0; --count) {
    Dims own = p.dims(x);
    own[axis] = {p.draw.range(1, 3), drawDynamic(p)};
    Value piece = p.draw.chance(15) ? x : fresh(p, own, elementOf(x));
    pieces.insert(pieces.begin() + p.draw.below(pieces.size() + 1), piece);
    dims[axis].size += p.sizes(piece)[axis];
    dims[axis].isDynamic |= p.dims(piece)[axis].isDynamic;
  }
  p.offer(
      emit(p, "concat", dims, elementOf(x), pieces, {axisAttribute(p, axis)}));
}

void pad(Program &p) {
  Value x = input(p, {.leastRank = 1, .mostRank = 4});
  Shape padding(2 * p.sizes(x).size());
  for (int64_t &amount : padding)
    amount = p.draw.pick({0, 0, 0, 1, 1, 2});
  p.offer(padded(p, x, padding, fresh(p, {{1}}, elementOf(x), {}, 70)));
}

void reverse(Program &p) {
  Value x = input(p, {.leastRank = 1});
  for (int count = p.draw.chance(20) ? 2 : 1; count > 0; --count)
    x = emit(p, "reverse", p.dims(x), elementOf(x), x,
             {axisAttribute(p, p.draw.below(p.sizes(x).size()))});
  p.offer(x);
}

static Value batchOfRows(Program &p) {
  return input(p, {.types = integers | floats, .leastRank = 3, .mostRank = 3});
}

static Type drawIndexType(Program &p, Value values) {
  bool isWide = elementOf(values).isInteger(64) || p.draw.chance(10);
  return p.builder.getIntegerType(isWide ? 64 : 32);
}

void gather(Program &p) {
  Value values = batchOfRows(p);
  Dims dims = p.dims(values);
  int64_t last = dims[1].size - 1;
  dims[1] = {p.draw.range(1, 5), drawDynamic(p)};
  Value indices = fresh(p, {dims[0], dims[1]}, drawIndexType(p, values),
                        integersIn(0, last));
  p.offer(emit(p, "gather", dims, elementOf(values), {values, indices}));
}

void scatter(Program &p) {
  Value values = batchOfRows(p);
  Dims dims = p.dims(values);
  int64_t rows = dims[1].size;
  dims[1] = {p.draw.range(1, std::min<int64_t>(rows, 5)), drawDynamic(p)};

  // TOSA forbids repeating an index within a batch, so draw without
  // replacement.
  Type index = drawIndexType(p, values);
  Tensor distinct{*elementTypeOf(index), {dims[0].size, dims[1].size}};
  Random random(p.draw.seed());
  for (int64_t batch = 0; batch < dims[0].size; ++batch) {
    auto unused = llvm::to_vector(llvm::seq(rows));
    for (int64_t i = 0; i < dims[1].size; ++i) {
      std::swap(unused[i], unused[random.range(i, rows - 1)]);
      distinct.elements.push_back(Element::integer(distinct.type, unused[i]));
    }
  }
  Value indices = p.draw.chance(30)
                      ? constantTensor(p, distinct)
                      : p.argument(tensorType({dims[0], dims[1]}, index),
                                   [&](Flavour) { return distinct; });
  p.offer(emit(p, "scatter", p.dims(values), elementOf(values),
               {values, indices, fresh(p, dims, elementOf(values))}));
}

void resize(Program &p) {
  Value x =
      input(p, {.types = i8 | i16 | floats, .leastRank = 4, .mostRank = 4});
  Dims dims = p.dims(x);
  for (Dim &dim : llvm::drop_begin(dims))
    dim.isDynamic = false;
  x = castTo(p, x, dims);

  Shape scales, offsets, borders;
  for (Dim &dim : MutableArrayRef(dims).slice(1, 2)) {
    int64_t up = p.draw.range(1, 4);
    int64_t down = p.draw.chance(70) ? p.draw.range(1, 3) : up;
    int64_t reach = (dim.size - 1) * up;
    int64_t offset =
        p.draw.chance(50) ? std::min(p.draw.range(-up, up), reach) : 0;
    // TOSA requires the border to be less than the scale's numerator, so the
    // last sample lies at most `up` - 1 steps past the last element.
    int64_t steps =
        (reach - offset + (p.draw.chance(50) ? p.draw.below(up) : 0)) / down;
    scales.insert(scales.end(), {up, down});
    offsets.push_back(offset);
    borders.push_back(steps * down + offset - reach);
    dim.size = steps + 1;
  }
  // Bilinear resizing of i16 has an i48 result, a type that these rules do not
  // use.
  Type element = elementOf(x);
  bool isBilinear = !element.isInteger(16) && p.draw.chance(50);
  p.offer(
      emit(p, "resize", dims,
           isBilinear && element.isInteger() ? p.builder.getI32Type() : element,
           {x, constantShape(p, scales), constantShape(p, offsets),
            constantShape(p, borders)},
           {resizeMode(p, isBilinear)}));
}

} // namespace misfold::tosa_rules
