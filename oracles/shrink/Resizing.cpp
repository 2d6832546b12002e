//===- Resizing.cpp - A mapping from old sizes to smaller ones ------------===//

#include "oracles/shrink/Resizing.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace misfold {

Shape Resizing::operator()(ArrayRef<int64_t> sizes) const {
  Shape result;
  for (int64_t size : sizes)
    result.push_back((*this)(size));
  return result;
}

Type Resizing::operator()(Type type) const {
  if (auto function = dyn_cast<FunctionType>(type))
    return function.clone(llvm::map_to_vector(function.getInputs(), *this),
                          llvm::map_to_vector(function.getResults(), *this));
  if (!isa<RankedTensorType, MemRefType, VectorType>(type))
    return type;
  auto shaped = cast<ShapedType>(type);
  return shaped.clone((*this)(shaped.getShape()));
}

/// A collapsed dimension is the product of its group of `expanded` dimensions.
static void deriveProducts(Resizing &resize, ArrayRef<int64_t> expanded,
                           ArrayRef<ReassociationIndices> groups) {
  for (const ReassociationIndices &group : groups) {
    ArrayRef<int64_t> factors = expanded.slice(group.front(), group.size());
    if (!ShapedType::isDynamicShape(factors))
      resize.set(numElements(factors.vec()), numElements(resize(factors)));
  }
}

/// Keeps the unpacked sizes of a pack or unpack consistent with its tile
/// counts.
static void deriveTiles(Resizing &resize, ArrayRef<int64_t> unpacked,
                        ArrayRef<int64_t> positions, ArrayRef<int64_t> tiles) {
  for (auto [position, tile] : llvm::zip_equal(positions, tiles)) {
    int64_t size = unpacked[position];
    if (size <= 0 || tile <= 0)
      continue;
    int64_t count = llvm::divideCeilSigned(size, tile);
    if (size % tile == 0 && resize(size) == size)
      resize.set(size, resize(count) * resize(tile));
    else
      resize.set(count, llvm::divideCeilSigned(resize(size), resize(tile)));
  }
}

/// The size of a pad or concat result is the sum of `terms`.
static void deriveSum(Resizing &resize, ArrayRef<int64_t> terms) {
  if (llvm::all_of(terms,
                   [](int64_t term) { return term >= 0 && term <= INT32_MAX; }))
    resize.set(llvm::sum_of(terms), llvm::sum_of(resize(terms)));
}

/// An operand that is indexed by an expression, such as a convolution's input,
/// has the size that the expression reaches in the last iteration, plus one.
static void deriveExtents(Resizing &resize, linalg::LinalgOp op) {
  Shape last, newLast;
  for (int64_t range : op.getStaticLoopRanges()) {
    if (range <= 0)
      return;
    last.push_back(range - 1);
    newLast.push_back(resize(range) - 1);
  }
  for (AffineMap map : op.getIndexingMapsArray())
    if (map.getNumSymbols() == 0 && !map.isProjectedPermutation())
      for (auto [from, to] : llvm::zip(map.compose(last), map.compose(newLast)))
        resize.set(from + 1, to + 1);
}

void Resizing::deriveFrom(Operation *op) {
  llvm::TypeSwitch<Operation *>(op)
      .Case<tensor::CollapseShapeOp, memref::CollapseShapeOp>(
          [&](auto reshape) {
            deriveProducts(*this, reshape.getSrcType().getShape(),
                           reshape.getReassociationIndices());
          })
      .Case<tensor::ExpandShapeOp, memref::ExpandShapeOp>([&](auto reshape) {
        deriveProducts(*this, reshape.getResultType().getShape(),
                       reshape.getReassociationIndices());
      })
      .Case([&](linalg::PackOp pack) {
        deriveTiles(*this, pack.getSourceType().getShape(),
                    pack.getInnerDimsPos(), pack.getStaticInnerTiles());
      })
      .Case([&](linalg::UnPackOp unpack) {
        deriveTiles(*this, unpack.getDestType().getShape(),
                    unpack.getInnerDimsPos(), unpack.getStaticInnerTiles());
      })
      .Case([&](tensor::PadOp pad) {
        for (auto [low, size, high] :
             llvm::zip(pad.getStaticLow(), pad.getSourceType().getShape(),
                       pad.getStaticHigh()))
          deriveSum(*this, {low, size, high});
      })
      .Case([&](tensor::ConcatOp concat) {
        deriveSum(*this,
                  llvm::map_to_vector(op->getOperandTypes(), [&](Type type) {
                    return cast<ShapedType>(type).getDimSize(concat.getDim());
                  }));
      })
      .Case([&](linalg::LinalgOp loops) { deriveExtents(*this, loops); });
}

} // namespace misfold
