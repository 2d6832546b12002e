//===- Layouts.cpp - Insert a layout change followed by its inverse -------===//
//
// Each pair of ops, such as a pack and an unpack, returns its input unchanged,
// so the program's results stay the same. The pairs exercise the patterns that
// move such ops past their neighbours or fold them into their neighbours.
//
//===----------------------------------------------------------------------===//

#include "generators/mutate/Mutation.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace misfold {

using Mixed = SmallVector<OpFoldResult>;

static int64_t rankOf(Value value) {
  return cast<ShapedType>(value.getType()).getRank();
}

static Mixed mixedSizes(Mutation &m, Value tensor) {
  return tensor::getMixedSizes(m.builder, m.builder.getUnknownLoc(), tensor);
}

static Mixed repeated(Mutation &m, int64_t rank, int64_t number) {
  return Mixed(rank, m.builder.getIndexAttr(number));
}

static Value emptyOf(Mutation &m, const Mixed &sizes, Value like) {
  return m.emit<tensor::EmptyOp>(sizes, getElementTypeOrSelf(like));
}

static Value zeroFor(Mutation &m, Value tensor) {
  return m.emit<arith::ConstantOp>(
      m.builder.getZeroAttr(getElementTypeOrSelf(tensor)));
}

static Value transposeTwice(Mutation &m, Value value) {
  auto order = llvm::to_vector(m.draw.permutation(rankOf(value)));
  for (ArrayRef<int64_t> step : {order, invertPermutationVector(order)}) {
    if (isa<VectorType>(value.getType())) {
      value = m.emit<vector::TransposeOp>(value, step);
      continue;
    }
    Value empty =
        emptyOf(m, applyPermutation(mixedSizes(m, value), step), value);
    value = m.emit<linalg::TransposeOp>(value, empty, step)->getResult(0);
  }
  return value;
}

static Value flattenAndBack(Mutation &m, Value value) {
  auto type = cast<VectorType>(value.getType());
  Shape shape = {type.getNumElements()};
  if (m.draw.chance(50))
    shape.insert(shape.begin() + m.draw.below(2), 1);
  Value flat = m.emit<vector::ShapeCastOp>(
      type.cloneWith(shape, type.getElementType()), value);
  return m.emit<vector::ShapeCastOp>(type, flat);
}

/// A reassociation of `rank` dimensions that groups `d` with `d + 1`, and
/// leaves every other dimension alone.
static SmallVector<ReassociationIndices> pairing(int64_t rank, int64_t d) {
  SmallVector<ReassociationIndices> groups;
  for (int64_t i = 0; i < rank; ++i) {
    if (i != d + 1)
      groups.emplace_back();
    groups.back().push_back(i);
  }
  return groups;
}

static Value expandAndCollapse(Mutation &m, Value value) {
  auto type = cast<RankedTensorType>(value.getType());
  int64_t d = m.draw.below(type.getRank()), factor = m.draw.range(1, 3);
  Shape shape = type.getShape().vec();
  if (shape[d] > 0 && shape[d] % factor == 0)
    shape[d] /= factor;
  else
    factor = 1;
  shape.insert(shape.begin() + d + m.draw.below(2), factor);
  auto groups = pairing(std::ssize(shape), d);
  Value expanded =
      m.emit<tensor::ExpandShapeOp>(type.clone(shape), value, groups);
  return m.emit<tensor::CollapseShapeOp>(expanded, groups);
}

static Value collapseAndExpand(Mutation &m, Value value) {
  if (rankOf(value) < 2)
    return expandAndCollapse(m, value);
  Mixed sizes = mixedSizes(m, value);
  auto groups = pairing(rankOf(value), m.draw.below(rankOf(value) - 1));
  Value collapsed = m.emit<tensor::CollapseShapeOp>(value, groups);
  return m.emit<tensor::ExpandShapeOp>(value.getType(), collapsed, groups,
                                       sizes);
}

static Value padAndSlice(Mutation &m, Value value) {
  Mixed low, high;
  for (int64_t d = 0; d < rankOf(value); ++d) {
    low.push_back(m.builder.getIndexAttr(m.draw.pick({0, 0, 1, 2})));
    high.push_back(m.builder.getIndexAttr(m.draw.pick({1, 0, 0, 2})));
  }
  Value padded =
      m.emit<tensor::PadOp>(Type(), value, low, high, zeroFor(m, value));
  return m.emit<tensor::ExtractSliceOp>(padded, low, mixedSizes(m, value),
                                        repeated(m, rankOf(value), 1));
}

static Value packAndUnpack(Mutation &m, Value value) {
  Shape dims = m.draw.permutation(rankOf(value)), outer;
  dims.resize(m.draw.range(1, std::min<int64_t>(rankOf(value), 2)));
  if (m.draw.chance(40))
    outer = m.draw.permutation(rankOf(value));
  Mixed tiles;
  bool divides = true;
  for (int64_t d : dims) {
    int64_t tile = m.draw.pick({2, 1, 3, 4});
    int64_t size = cast<ShapedType>(value.getType()).getDimSize(d);
    divides &= size >= 0 && size % tile == 0;
    tiles.push_back(m.builder.getIndexAttr(tile));
  }
  std::optional<Value> padding;
  if (!divides)
    padding = zeroFor(m, value);
  Value room = linalg::PackOp::createDestinationTensor(
      m.builder, m.builder.getUnknownLoc(), value, tiles, dims, outer);
  Value packed =
      m.emit<linalg::PackOp>(value, room, dims, tiles, padding, outer)
          ->getResult(0);
  Value empty = emptyOf(m, mixedSizes(m, value), value);
  return m.emit<linalg::UnPackOp>(packed, empty, dims, tiles, outer)
      ->getResult(0);
}

static Value splitAndJoin(Mutation &m, Value value) {
  int64_t rank = rankOf(value), d = m.draw.below(rank);
  int64_t size = cast<ShapedType>(value.getType()).getDimSize(d);
  if (size < 2)
    return padAndSlice(m, value);
  int64_t cut = m.draw.range(1, size - 1);
  bool concatenates = m.draw.chance(50);
  Mixed sizes = mixedSizes(m, value), offsets = repeated(m, rank, 0);
  Mixed strides = repeated(m, rank, 1);
  Value joined = emptyOf(m, sizes, value);
  SmallVector<Value> parts;
  for (auto [offset, length] : {std::pair(0L, cut), {cut, size - cut}}) {
    offsets[d] = m.builder.getIndexAttr(offset);
    sizes[d] = m.builder.getIndexAttr(length);
    parts.push_back(
        m.emit<tensor::ExtractSliceOp>(value, offsets, sizes, strides));
    if (!concatenates)
      joined = m.emit<tensor::InsertSliceOp>(parts.back(), joined, offsets,
                                             sizes, strides);
  }
  return concatenates ? m.emit<tensor::ConcatOp>(d, parts) : joined;
}

bool insertLayoutPair(Mutation &m) {
  OpOperand *operand = m.pickOperand([](OpOperand &use) {
    Value value = use.get();
    return canBeConstant(value.getType()) && isa<ShapedType>(value.getType()) &&
           rankOf(value) > 0 && !isa<tensor::DimOp>(use.getOwner());
  });
  if (!operand)
    return false;
  Value value = operand->get();
  Type type = value.getType();
  m.buildBefore(operand->getOwner());
  if (isa<VectorType>(type)) {
    type.getContext()->loadDialect<vector::VectorDialect>();
    operand->set(m.draw.pick({transposeTwice, flattenAndBack})(m, value));
    return true;
  }
  auto pair = m.draw.pick({transposeTwice, expandAndCollapse, collapseAndExpand,
                           padAndSlice, packAndUnpack, splitAndJoin});
  operand->set(m.castTo(type, pair(m, value)));
  return true;
}

} // namespace misfold
