//===- TosaShape.cpp - TOSA's ops on shapes -------------------------------===//
//
// A `!tosa.shape<N>` is held as an array of N indices.
//
//===----------------------------------------------------------------------===//

#include "oracles/evaluator/dialects/Shaped.h"
#include "oracles/evaluator/dialects/Tosa.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;

namespace misfold {

Shape tosaShape(Machine &m, Value shape) {
  Shape numbers = sizesIn(m, shape);
  numbers.resize(cast<tosa::shapeType>(shape.getType()).getRank());
  return numbers;
}

static void setShape(Machine &m, Operation *op, ArrayRef<int64_t> numbers) {
  Array array = m.allocate(ElementType::index(), {std::ssize(numbers)});
  m.forEachPoint(array.sizes, [&](Indices at) {
    m.store(array, at, Element::index(numbers[at[0]]));
  });
  m.set(op->getResult(0), array);
}

static void constantShape(Machine &m, tosa::ConstShapeOp op) {
  Shape numbers(op.getType().getRank());
  for (auto [number, value] :
       llvm::zip(numbers, op.getValues().getValues<APInt>()))
    number = value.getSExtValue();
  setShape(m, op, numbers);
}

static void dimensionShape(Machine &m, tosa::DimOp op) {
  const Shape &sizes = m.array(op.getInput1()).sizes;
  if (m.require(op.getAxis() < sizes.size(), "the axis is out of range"))
    setShape(m, op, sizes[op.getAxis()]);
}

static void concatShape(Machine &m, tosa::ConcatShapeOp op) {
  Shape numbers;
  for (Value input : op.getInput())
    llvm::append_range(numbers, tosaShape(m, input));
  setShape(m, op, numbers);
}

static void sliceShape(Machine &m, tosa::SliceShapeOp op) {
  Shape numbers = tosaShape(m, op.getInput());
  int64_t start = integerAt(m, m.array(op.getStart()), {{0}});
  int64_t size = integerAt(m, m.array(op.getSize()), {{0}});
  if (m.require(start >= 0 && size == op.getType().getRank() &&
                    start + size <= std::ssize(numbers),
                "the slice is out of bounds, or not of the result's length"))
    setShape(m, op, ArrayRef(numbers).slice(start, size));
}

/// Computes one number of a result. Returns nothing if TOSA does not allow the
/// operands. A unary op ignores `b`.
using ShapeFunction = std::optional<__int128> (*)(__int128 a, __int128 b);

template <ShapeFunction function>
static void elementwiseShape(Machine &m, Operation *op) {
  Shape numbers = tosaShape(m, op->getOperand(0));
  Shape others = tosaShape(m, op->getOperands().back());
  for (auto [number, other] : llvm::zip(numbers, others)) {
    std::optional<__int128> result = function(number, other);
    if (m.require(result && *result == int64_t(*result),
                  "an operand is out of range, or the result overflows"))
      number = int64_t(*result);
  }
  setShape(m, op, numbers);
}

void addTosaShapeOps(OpTable &table) {
  table.add(constantShape);
  table.add(dimensionShape);
  table.add(concatShape);
  table.add(sliceShape);

  using N = __int128;
  using R = std::optional<N>;
  table.add("tosa.add_shape",
            elementwiseShape<[](N a, N b) { return R(a + b); }>);
  table.add("tosa.sub_shape",
            elementwiseShape<[](N a, N b) { return R(a - b); }>);
  table.add("tosa.mul_shape",
            elementwiseShape<[](N a, N b) { return R(a * b); }>);
  table.add("tosa.max_shape",
            elementwiseShape<[](N a, N b) { return R(std::max(a, b)); }>);
  table.add("tosa.min_shape",
            elementwiseShape<[](N a, N b) { return R(std::min(a, b)); }>);
  table.add("tosa.div_floor_shape", elementwiseShape<[](N a, N b) {
              return a >= 0 && b > 0 ? R(a / b) : R();
            }>);
  table.add("tosa.div_ceil_shape", elementwiseShape<[](N a, N b) {
              return a >= 0 && b > 0 ? R((a + b - 1) / b) : R();
            }>);
  table.add("tosa.mod_shape", elementwiseShape<[](N a, N b) {
              return a >= 0 && b > 0 ? R(a % b) : R();
            }>);
  table.add("tosa.exp2_shape", elementwiseShape<[](N a, N) {
              return a >= 0 && a < 63 ? R(N(1) << a) : R();
            }>);
  table.add("tosa.log2_floor_shape", elementwiseShape<[](N a, N) {
              return a > 0 ? R(llvm::Log2_64(uint64_t(a))) : R();
            }>);
  table.add("tosa.log2_ceil_shape", elementwiseShape<[](N a, N) {
              return a > 0 ? R(llvm::Log2_64_Ceil(uint64_t(a))) : R();
            }>);
}

} // namespace misfold
