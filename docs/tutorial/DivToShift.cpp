//===- DivToShift.cpp - A pass plugin that is wrong on purpose ------------===//
//
// `div-to-shift` turns a division by a power of two into a shift.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;

namespace {
using DivOp = arith::DivSIOp;

struct DivToShift : OpRewritePattern<DivOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(DivOp op,
                                PatternRewriter &rewriter) const override {
    APInt divisor;
    if (!op.getType().isIntOrIndex() ||
        !matchPattern(op.getRhs(), m_ConstantInt(&divisor)) ||
        !divisor.isStrictlyPositive() || !divisor.isPowerOf2())
      return failure();
    Value bits = arith::ConstantOp::create(
        rewriter, op.getLoc(),
        rewriter.getIntegerAttr(op.getType(), divisor.logBase2()));
    rewriter.replaceOpWithNewOp<arith::ShRSIOp>(op, op.getLhs(), bits);
    return success();
  }
};

struct DivToShiftPass : PassWrapper<DivToShiftPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DivToShiftPass)

  StringRef getArgument() const override { return "div-to-shift"; }

  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add<DivToShift>(&getContext());
    walkAndApplyPatterns(getOperation(), std::move(patterns));
  }
};
} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "DivToShift", "1",
          [] { PassRegistration<DivToShiftPass>(); }};
}
