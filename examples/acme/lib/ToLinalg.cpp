// --acme-to-linalg: lowers every acme op to linalg on tensors.
#include "acme/Acme.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;
using namespace acme;

namespace {
int64_t dim(Value value, int i) {
  return cast<ShapedType>(value.getType()).getDimSize(i);
}

struct Emitter {
  OpBuilder &b;
  Location loc;

  template <class Op, class... Args>
  Value op(Args... args) {
    return Op::create(b, loc, args...);
  }
  Value f32(float x) { return op<arith::ConstantOp>(b.getF32FloatAttr(x)); }
  Value empty(ArrayRef<int64_t> shape) {
    return op<tensor::EmptyOp>(shape, b.getF32Type());
  }
  Value filled(ArrayRef<int64_t> shape, float x) {
    return linalg::FillOp::create(b, loc, f32(x), empty(shape)).getResult(0);
  }
  /// A linalg.generic in einsum's notation, with the output's subscripts last:
  /// {"ik", "kj", "ij"}.
  Value generic(StringRef loops, ArrayRef<StringRef> subscripts,
                ValueRange inputs, Value init,
                function_ref<Value(ValueRange)> body) {
    SmallVector<AffineMap> maps;
    for (StringRef letters : subscripts) {
      SmallVector<AffineExpr> exprs;
      for (char letter : letters)
        exprs.push_back(b.getAffineDimExpr(loops.find(letter)));
      maps.push_back(AffineMap::get(loops.size(), 0, exprs, b.getContext()));
    }
    SmallVector<utils::IteratorType> kinds;
    for (char letter : loops)
      kinds.push_back(subscripts.back().contains(letter)
                          ? utils::IteratorType::parallel
                          : utils::IteratorType::reduction);
    return linalg::GenericOp::create(b, loc, init.getType(), inputs, init, maps,
                                     kinds,
                                     [&](OpBuilder &, Location, ValueRange x) {
                                       linalg::YieldOp::create(b, loc, body(x));
                                     })
        .getResult(0);
  }
};

Value lower(Emitter e, ScaleOp op) {
  Value factor = e.f32(op.getFactor().convertToFloat());
  return e.generic(
      "ij", {"ij", "ij"}, op.getInput(), e.empty(op.getType().getShape()),
      [&](ValueRange x) { return e.op<arith::MulFOp>(x[0], factor); });
}

Value lower(Emitter e, GatherRowsOp op) {
  return e.generic("ij", {"i", "ij"}, op.getIds(),
                   e.empty(op.getType().getShape()), [&](ValueRange x) {
                     SmallVector<Value> at = {
                         e.op<arith::IndexCastOp>(e.b.getIndexType(), x[0]),
                         e.op<linalg::IndexOp>(1)};
                     return e.op<tensor::ExtractOp>(Value(op.getTable()),
                                                    ValueRange(at));
                   });
}

Value lower(Emitter e, RmsNormOp op) {
  Value input = op.getInput(), n = e.f32(dim(input, 1)),
        eps = e.f32(op.getEps().convertToFloat());
  Value sums = e.generic(
      "ij", {"ij", "i"}, input, e.filled(dim(input, 0), 0), [&](ValueRange x) {
        return e.op<arith::AddFOp>(x[1], e.op<arith::MulFOp>(x[0], x[0]));
      });
  return e.generic(
      "ij", {"ij", "i", "j", "ij"}, {input, sums, op.getWeight()},
      e.empty(op.getType().getShape()), [&](ValueRange x) {
        Value r = e.op<math::RsqrtOp>(
            e.op<arith::AddFOp>(e.op<arith::DivFOp>(x[1], n), eps));
        return e.op<arith::MulFOp>(e.op<arith::MulFOp>(x[0], r), x[2]);
      });
}

Value lower(Emitter e, AttentionOp op) {
  int64_t queries = dim(op.getQuery(), 0), keys = dim(op.getKey(), 0);
  auto multiplyAdd = [&](ValueRange x) {
    return e.op<arith::AddFOp>(x[2], e.op<arith::MulFOp>(x[0], x[1]));
  };
  Value scores =
      e.generic("ijd", {"id", "jd", "ij"}, {op.getQuery(), op.getKey()},
                e.filled({queries, keys}, 0), multiplyAdd);
  Value scale = e.f32(op.getScale().convertToFloat());
  scores = e.generic(
      "ij", {"ij", "ij"}, scores, e.empty({queries, keys}), [&](ValueRange x) {
        Value score = e.op<arith::MulFOp>(x[0], scale);
        if (!op.getCausal())
          return score;
        int64_t cached =
            bug(2) ? 0 : keys - queries; // Bug 2 forgets the KV cache.
        Value last = e.op<arith::AddIOp>(e.op<linalg::IndexOp>(0),
                                         e.op<arith::ConstantIndexOp>(cached));
        Value visible = e.op<arith::CmpIOp>(arith::CmpIPredicate::sle,
                                            e.op<linalg::IndexOp>(1), last);
        return e.op<arith::SelectOp>(visible, score, e.f32(-INFINITY));
      });
  Value weights = linalg::SoftmaxOp::create(e.b, e.loc, scores.getType(),
                                            scores, e.empty({queries, keys}), 1)
                      .getResult()[0];
  return e.generic("ijd", {"ij", "jd", "id"}, {weights, op.getValue()},
                   e.filled(op.getType().getShape(), 0), multiplyAdd);
}

template <class Op>
struct Lower : OpConversionPattern<Op> {
  using OpConversionPattern<Op>::OpConversionPattern;
  LogicalResult
  matchAndRewrite(Op op, typename Op::Adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOp(op, lower(Emitter{rewriter, op.getLoc()}, op));
    return success();
  }
};

struct ToLinalgPass : PassWrapper<ToLinalgPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ToLinalgPass)
  StringRef getArgument() const override { return "acme-to-linalg"; }
  StringRef getDescription() const override { return "Lower acme to linalg"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, linalg::LinalgDialect,
                    math::MathDialect, tensor::TensorDialect>();
  }
  void runOnOperation() override {
    ConversionTarget target(getContext());
    target.addIllegalDialect<AcmeDialect>();
    target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
    RewritePatternSet patterns(&getContext());
    patterns.add<Lower<ScaleOp>, Lower<GatherRowsOp>, Lower<RmsNormOp>,
                 Lower<AttentionOp>>(&getContext());
    if (failed(applyPartialConversion(getOperation(), target,
                                      std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace

void acme::registerToLinalgPass() { PassRegistration<ToLinalgPass>(); }
