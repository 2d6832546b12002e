//===- Vector.cpp - Input conditions of vector ops ------------------------===//
//
// The contents of masks are not modelled. For a masked access, having all lanes
// in bounds is a wish rather than a requirement, since the mask may exist to
// switch off the lanes that are out of bounds.
//
//===----------------------------------------------------------------------===//

#include "generators/inputs/RuleTable.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace misfold {

/// The rule for ops that only select or move elements of their first operand,
/// so the result has the same bounds.
static void rearrange(Walker &w, Operation *op) {
  w.set(op->getResult(0), w.get(op->getOperand(0)).resized(std::nullopt));
}

static void step(Walker &w, vector::StepOp op) {
  w.set(op.getResult(),
        Symbol{std::nullopt, Bounds{0, op.getType().getNumElements() - 1}});
}

template <typename Op>
static void requirePosition(Walker &w, Op op, Value vector) {
  Terms point = w.integers(op.getStaticPosition(), op.getDynamicPosition());
  w.requireInside(point, w.sizes(vector));
}

static void extract(Walker &w, vector::ExtractOp op) {
  requirePosition(w, op, op.getSource());
  rearrange(w, op);
}

static void insert(Walker &w, vector::InsertOp op) {
  requirePosition(w, op, op.getDest());
  w.set(op.getResult(), w.get(op.getDest()));
  w.store(op.getResult(), w.get(op.getValueToStore()));
}

static void createMask(Walker &w, vector::CreateMaskOp op) {
  for (auto [value, size] :
       llvm::zip(op->getOperands(), op.getType().getShape()))
    w.wish(isInBounds(w.integer(value) - 1, size));
}

static void mask(Walker &w, vector::MaskOp op) {
  w.set(op.getResults(), w.run(op.getMaskRegion()));
}

/// Sets the result of an access to `base`. A vector that is read has the
/// element bounds of `base`, and a tensor that is written has its sizes.
static void setAccessed(Walker &w, Operation *op, Value base) {
  for (Value result : op->getResults())
    w.set(result, isa<VectorType>(result.getType())
                      ? w.get(base).resized(std::nullopt)
                      : Symbol{w.sizes(base)});
}

template <typename Op>
static void transfer(Walker &w, Op op) {
  Terms point = w.integers(op.getIndices()), sizes = w.sizes(op.getBase());
  bool isMasked = op.getMask() || isa<vector::MaskOp>(op->getParentOp());
  Terms widths(sizes.size(), 1);
  std::vector<bool> mayOverrun(sizes.size(), isMasked);
  for (auto [i, expr] : llvm::enumerate(op.getPermutationMap().getResults())) {
    auto d = dyn_cast<AffineDimExpr>(expr);
    if (d && op.isDimInBounds(i))
      widths[d.getPosition()] = op.getVectorType().getDimSize(i);
    else if (d)
      mayOverrun[d.getPosition()] = true;
  }
  for (size_t d = 0; d < sizes.size(); ++d) {
    Term fits = point[d] + widths[d] <= sizes[d];
    w.require(point[d] >= 0 && (fits || int64_t(mayOverrun[d])));
    if (mayOverrun[d])
      w.wish(fits);
  }
  setAccessed(w, op, op.getBase());
}

template <typename Op>
static void contiguous(Walker &w, Op op) {
  Terms point = w.integers(op.getIndices()), sizes = w.sizes(op.getBase());
  Shape widths = op.getVectorType().getShape().vec();
  widths.insert(widths.begin(), sizes.size(), 1);
  for (auto [index, size, width] : llvm::zip(
           llvm::reverse(point), llvm::reverse(sizes), llvm::reverse(widths))) {
    w.require(index >= 0);
    if constexpr (requires { op.getMask(); })
      w.wish(index + width <= size);
    else
      w.require(index + width <= size);
  }
  setAccessed(w, op, op.getBase());
}

/// The rule for `vector.gather` and `vector.scatter`. It wishes for every lane
/// to stay within the innermost dimension.
template <typename Op>
static void indexed(Walker &w, Op op) {
  Terms point = w.integers(op.getOffsets()), sizes = w.sizes(op.getBase());
  for (auto [index, size] : llvm::zip(point, sizes))
    w.wish(isInBounds(index, size));
  if (!point.empty()) {
    Term lane = w.integer(op.getIndices());
    w.wish(lane >= 0 && point.back() + lane < sizes.back());
  }
  setAccessed(w, op, op.getBase());
}

void addVectorRules(RuleTable &table) {
  table.add({"vector.broadcast", "vector.shape_cast", "vector.transpose",
             "vector.extract_strided_slice"},
            rearrange);
  table.add(step);
  table.add(extract);
  table.add(insert);
  table.add(createMask);
  table.add(mask);
  table.add(transfer<vector::TransferReadOp>);
  table.add(transfer<vector::TransferWriteOp>);
  table.add(contiguous<vector::LoadOp>);
  table.add(contiguous<vector::StoreOp>);
  table.add(contiguous<vector::MaskedLoadOp>);
  table.add(contiguous<vector::MaskedStoreOp>);
  table.add(contiguous<vector::ExpandLoadOp>);
  table.add(contiguous<vector::CompressStoreOp>);
  table.add(indexed<vector::GatherOp>);
  table.add(indexed<vector::ScatterOp>);
}

} // namespace misfold
