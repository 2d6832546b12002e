// --acme-fuse: moves acme.scale into, or past, the ops that use it.
#include "acme/Acme.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace acme;

namespace {
/// The op that scales `value` by plus or minus a power of two, which does not
/// round.
ScaleOp exactScale(Value value) {
  auto op = value.getDefiningOp<ScaleOp>();
  return op && op.getFactor().getExactInverse(nullptr) ? op : nullptr;
}

/// gather_rows(scale(table)) -> scale(gather_rows(table))
struct SinkScalePastGather : OpRewritePattern<GatherRowsOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(GatherRowsOp op,
                                PatternRewriter &rewriter) const override {
    auto scale = op.getTable().getDefiningOp<ScaleOp>();
    if (!scale)
      return failure();
    Value rows = GatherRowsOp::create(rewriter, op.getLoc(), op.getType(),
                                      scale.getInput(), op.getIds());
    rewriter.replaceOpWithNewOp<ScaleOp>(op, op.getType(), rows,
                                         scale.getFactorAttr());
    return success();
  }
};

/// attention(scale(q, c), k, v, s) -> attention(q, k, v, s * c)
struct FoldScaleIntoAttention : OpRewritePattern<AttentionOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(AttentionOp op,
                                PatternRewriter &rewriter) const override {
    ScaleOp scale = exactScale(op.getQuery());
    if (!scale)
      return failure();
    rewriter.modifyOpInPlace(op, [&] {
      op.setScale(op.getScale() * scale.getFactor());
      op.getQueryMutable().assign(scale.getInput());
    });
    return success();
  }
};

/// rms_norm(scale(x, c), eps) -> sign(c) * rms_norm(x, eps / c^2)
struct FoldScaleIntoRmsNorm : OpRewritePattern<RmsNormOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(RmsNormOp op,
                                PatternRewriter &rewriter) const override {
    ScaleOp scale = exactScale(op.getInput());
    if (!scale)
      return failure();
    APFloat c = scale.getFactor();
    Value norm =
        RmsNormOp::create(rewriter, op.getLoc(), op.getType(), scale.getInput(),
                          op.getWeight(), op.getEps() / (c * c));
    if (c.isNegative() && !bug(1)) // Bug 1 loses the sign.
      norm = ScaleOp::create(rewriter, op.getLoc(), op.getType(), norm,
                             APFloat(-1.0f));
    rewriter.replaceOp(op, norm);
    return success();
  }
};

struct FusePass : PassWrapper<FusePass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FusePass)
  StringRef getArgument() const override { return "acme-fuse"; }
  StringRef getDescription() const override {
    return "Fuse acme.scale into its users";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<AcmeDialect>();
  }
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns
        .add<SinkScalePastGather, FoldScaleIntoAttention, FoldScaleIntoRmsNorm>(
            &getContext());
    if (failed(applyPatternsGreedily(getOperation(), std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace

void acme::registerFusePass() { PassRegistration<FusePass>(); }
