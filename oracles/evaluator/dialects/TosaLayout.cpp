//===- TosaLayout.cpp - The tosa ops that move elements -------------------===//

#include "oracles/evaluator/dialects/Arith.h"
#include "oracles/evaluator/dialects/Tosa.h"

#include <set>

using namespace mlir;

namespace misfold {

/// Unlike the ops that rearrange elements, `const` and `identity` may flush
/// subnormals.
static void setFlushed(Machine &m, Value result, Array array) {
  if (m.profile() && array.type.isFloat()) {
    array = m.copyOf(array);
    for (Element &element : array.buffer->elements.edit())
      element = flushed(m, array.type, element);
  }
  m.set(result, std::move(array));
}

static void constant(Machine &m, tosa::ConstOp op) {
  setConstant(m, op.getResult(), op.getValues());
  if (!m.failed())
    setFlushed(m, op.getResult(), m.array(op.getResult()));
}

static void identity(Machine &m, tosa::IdentityOp op) {
  setFlushed(m, op.getResult(), tosaOperand(m, op.getInput1()));
}

static void reshapeTo(Machine &m, tosa::ReshapeOp op) {
  Array input = tosaOperand(m, op.getInput1());
  Shape sizes = tosaShape(m, op.getShape());
  int64_t count = numElements(input.sizes);
  if (auto open = llvm::find(sizes, -1); open != sizes.end()) {
    *open = 1;
    *open = count / std::max<int64_t>(numElements(sizes), 1);
  }
  if (m.require(numElements(sizes) == count, "the number of elements changes"))
    m.set(op.getResult(), reshape(m, input, sizes));
}

static void transpose(Machine &m, tosa::TransposeOp op) {
  Shape permutation(op.getPerms().begin(), op.getPerms().end());
  Array input = tosaOperand(m, op.getInput1(), permutation.size());
  m.set(op.getResult(), m.copyOf(transposed(input, permutation)));
}

static void takeSlice(Machine &m, tosa::SliceOp op) {
  Shape starts = tosaShape(m, op.getStart());
  Shape sizes = tosaShape(m, op.getSize());
  Array input = tosaOperand(m, op.getInput1(), starts.size());
  m.require(sizes.size() == starts.size(),
            "start and size have different ranks");
  for (auto [start, size, whole] : llvm::zip(starts, sizes, input.sizes)) {
    if (!m.require(start >= 0 && start < whole,
                   "the slice starts out of bounds"))
      return;
    size = size == -1 ? whole - start : size;
    m.require(size > 0, "the slice is empty");
  }
  defineResult(m, op.getResult(), sizes, [&](Indices point) {
    Shape source = starts;
    for (auto [index, step] : llvm::zip_equal(source, point))
      index += step;
    return m.load(input, source);
  });
}

static void tile(Machine &m, tosa::TileOp op) {
  Shape sizes = tosaShape(m, op.getMultiples());
  Array input = tosaOperand(m, op.getInput1(), sizes.size());
  for (auto [size, own] : llvm::zip_equal(sizes, input.sizes)) {
    if (size == -1)
      return m.fail(Verdict::Unsupported,
                    "a dynamic multiple (-1) is not supported");
    size = numElements(Shape{size, own});
  }
  defineResult(m, op.getResult(), sizes, [&](Indices point) {
    Shape source = input.sizes;
    for (auto [size, index] : llvm::zip_equal(source, point))
      size = index % size;
    return m.load(input, source);
  });
}

static void pad(Machine &m, tosa::PadOp op) {
  Shape padding = tosaShape(m, op.getPadding());
  Array input = tosaOperand(m, op.getInput1(), padding.size() / 2);
  Element filler = m.load(m.array(op.getPadConst()), Shape{0});
  for (int64_t amount : padding)
    if (!m.require(amount >= 0 && amount <= INT32_MAX,
                   "the padding is out of range"))
      return;
  Shape sizes = input.sizes;
  for (auto [d, size] : llvm::enumerate(sizes))
    size += padding[2 * d] + padding[2 * d + 1];
  defineResult(m, op.getResult(), sizes, [&](Indices point) {
    Shape source(point.begin(), point.end());
    for (auto [d, index] : llvm::enumerate(source))
      index -= padding[2 * d];
    return isInside(source, input.sizes) ? m.load(input, source) : filler;
  });
}

static void reverse(Machine &m, tosa::ReverseOp op) {
  Array input = tosaOperand(m, op.getInput1());
  size_t axis = op.getAxis();
  m.require(axis < input.rank(), "the axis is out of range");
  defineResult(m, op.getResult(), input.sizes, [&](Indices point) {
    Shape source(point.begin(), point.end());
    source[axis] = input.sizes[axis] - 1 - point[axis];
    return m.load(input, source);
  });
}

static void concat(Machine &m, tosa::ConcatOp op) {
  size_t axis = op.getAxis();
  Shape sizes = m.array(op.getOperand(0)).sizes;
  if (!m.require(axis < sizes.size(), "the axis is out of range"))
    return;
  sizes[axis] = 0;
  for (Value piece : op.getOperands()) {
    Shape own = tosaOperand(m, piece, sizes.size()).sizes;
    sizes[axis] = own[axis] += sizes[axis];
    m.require(own == sizes, "the operands differ in size");
  }
  defineResult(m, op.getResult(), sizes, [&](Indices point) {
    Shape source(point.begin(), point.end());
    auto piece = op.getOperands().begin();
    while (source[axis] >= m.array(*piece).sizes[axis])
      source[axis] -= m.array(*piece++).sizes[axis];
    return m.load(m.array(*piece), source);
  });
}

static void gather(Machine &m, tosa::GatherOp op) {
  Array values = tosaOperand(m, op.getValues(), 3);
  Array indices = tosaOperand(m, op.getIndices(), 2);
  m.require(indices.sizes[0] == values.sizes[0],
            "the values and the indices have different batch sizes");
  defineResult(m, op.getResult(),
               {values.sizes[0], indices.sizes[1], values.sizes[2]},
               [&](Indices at) {
                 int64_t row = integerAt(m, indices, at.first(2));
                 return m.load(values, Shape{at[0], row, at[2]});
               });
}

static void scatter(Machine &m, tosa::ScatterOp op) {
  Array result = m.copyOf(tosaOperand(m, op.getValuesIn(), 3));
  Array indices = tosaOperand(m, op.getIndices(), 2);
  Array input = tosaOperand(m, op.getInput(), 3);
  m.require(indices.sizes[0] == result.sizes[0] &&
                input.sizes ==
                    Shape{result.sizes[0], indices.sizes[1], result.sizes[2]},
            "the operands differ in size");
  std::set<Shape> written;
  m.forEachPoint(input.sizes, [&](Indices at) {
    Shape target = {at[0], integerAt(m, indices, at.first(2)), at[2]};
    m.require(written.insert(target).second, "an index is repeated");
    m.store(result, target, m.load(input, at));
  });
  m.set(op.getResult(), std::move(result));
}

void addTosaLayoutOps(OpTable &table) {
  table.add(constant);
  table.add(identity);
  table.add(reshapeTo);
  table.add(transpose);
  table.add(takeSlice);
  table.add(tile);
  table.add(pad);
  table.add(reverse);
  table.add(concat);
  table.add(gather);
  table.add(scatter);
}

} // namespace misfold
