// --acme-hoist-slices: slices before it transposes, so that less data is moved.
// Only upstream ops.
#include "acme/Acme.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;

namespace {
/// extract_slice(transpose(x)) -> transpose(extract_slice(x))
struct HoistSliceOverTranspose : OpRewritePattern<tensor::ExtractSliceOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(tensor::ExtractSliceOp op,
                                PatternRewriter &rewriter) const override {
    auto transpose = op.getSource().getDefiningOp<linalg::TransposeOp>();
    if (!transpose || op.getType().getRank() != op.getSourceType().getRank() ||
        !isa<RankedTensorType>(transpose.getInput().getType()))
      return failure();
    ArrayRef<int64_t> permutation = transpose.getPermutation();
    SmallVector<int64_t> inverse = invertPermutationVector(permutation);
    // Bug 3 takes the permutation for its inverse. They differ only from rank 3
    // up.
    ArrayRef<int64_t> forOffsets =
        acme::bug(3) ? permutation : ArrayRef<int64_t>(inverse);
    Value slice = tensor::ExtractSliceOp::create(
        rewriter, op.getLoc(), transpose.getInput(),
        applyPermutation(op.getMixedOffsets(), forOffsets),
        applyPermutation(op.getMixedSizes(), inverse),
        applyPermutation(op.getMixedStrides(), inverse));
    Value init = tensor::EmptyOp::create(rewriter, op.getLoc(), op.getType(),
                                         op.getSizes());
    rewriter.replaceOpWithNewOp<linalg::TransposeOp>(op, slice, init,
                                                     permutation);
    if (transpose->use_empty())
      rewriter.eraseOp(transpose);
    return success();
  }
};

struct HoistSlicesPass : PassWrapper<HoistSlicesPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(HoistSlicesPass)
  StringRef getArgument() const override { return "acme-hoist-slices"; }
  StringRef getDescription() const override {
    return "Hoist tensor.extract_slice over linalg.transpose";
  }
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add<HoistSliceOverTranspose>(&getContext());
    walkAndApplyPatterns(getOperation(), std::move(patterns));
  }
};
} // namespace

void acme::registerHoistSlicesPass() { PassRegistration<HoistSlicesPass>(); }
