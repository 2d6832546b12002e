//===- Pass.cpp - A pass plugin that applies the planted rewrites ---------===//
//
// The pass `planted-rewrites` applies every rewrite. The option `bug=NAME,...`
// switches on the bugs of the named rewrites, and `bug=all` switches on all of
// them. Without the option, the pass is correct.
//
//===----------------------------------------------------------------------===//

#include "benchmarks/planted/Rewrite.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace misfold::planted {

static Value splat(RewriteSite &s, Type type, TypedAttr element) {
  if (auto shaped = dyn_cast<ShapedType>(type))
    element = DenseElementsAttr::get(shaped, element);
  return s.emit<arith::ConstantOp>(element);
}

Value RewriteSite::constant(Type type, const APInt &value) {
  return splat(*this, type,
               IntegerAttr::get(getElementTypeOrSelf(type), value));
}

Value RewriteSite::constant(Type type, const APFloat &value) {
  return splat(*this, type, FloatAttr::get(getElementTypeOrSelf(type), value));
}

Value RewriteSite::index(OpFoldResult value) {
  if (auto known = dyn_cast<Attribute>(value))
    return emit<arith::ConstantIndexOp>(cast<IntegerAttr>(known).getInt());
  return cast<Value>(value);
}

template <typename Op, typename Arithmetic>
static OpFoldResult combine(RewriteSite &s, OpFoldResult a, OpFoldResult b) {
  if (isa<Value>(a) || isa<Value>(b))
    return s.emit<Op>(s.index(a), s.index(b)).getResult();
  return s.rewriter.getIndexAttr(
      Arithmetic()(cast<IntegerAttr>(cast<Attribute>(a)).getInt(),
                   cast<IntegerAttr>(cast<Attribute>(b)).getInt()));
}

OpFoldResult RewriteSite::add(OpFoldResult a, OpFoldResult b) {
  return combine<arith::AddIOp, std::plus<uint64_t>>(*this, a, b);
}

OpFoldResult RewriteSite::multiply(OpFoldResult a, OpFoldResult b) {
  return combine<arith::MulIOp, std::multiplies<uint64_t>>(*this, a, b);
}

bool isStatic(Type type) {
  return !isa<ShapedType>(type) || cast<ShapedType>(type).hasStaticShape();
}

bool hasFlags(arith::FastMathFlags flags, arith::FastMathFlags wanted) {
  return arith::bitEnumContainsAll(flags, wanted);
}

SmallVector<size_t> keptDimensions(ArrayRef<int64_t> sizes, ShapedType type) {
  SmallVector<size_t> kept;
  for (auto [d, size] : llvm::enumerate(sizes))
    if (std::ssize(kept) < type.getRank() &&
        size == type.getDimSize(kept.size()))
      kept.push_back(d);
  return kept;
}

namespace {
class PlantedPattern : public RewritePattern {
public:
  /// A rewrite whose bug is on gets a higher benefit, so that no correct
  /// rewrite replaces the op first.
  PlantedPattern(MLIRContext *context, const Rewrite &rewrite, bool isBugOn)
      : RewritePattern(rewrite.root, isBugOn ? 2 : 1, context),
        rewrite(rewrite), isBugOn(isBugOn) {
    setDebugName(rewrite.name);
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    // Leave masked ops alone, because vector.mask must contain exactly one op.
    if (isa<vector::MaskOp>(op->getParentOp()) || op->getNumResults() == 0)
      return failure();
    RewriteSite site{rewriter, op->getLoc(), isBugOn};
    Values values = rewrite.apply(site, op);
    if (values.empty())
      return failure();
    for (auto [value, type] : llvm::zip_equal(values, op->getResultTypes()))
      if (value.getType() != type)
        value = site.emit<tensor::CastOp>(type, value);
    rewriter.replaceOp(op, values);
    return success();
  }

private:
  Rewrite rewrite;
  bool isBugOn;
};

struct PlantedRewrites : PassWrapper<PlantedRewrites, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlantedRewrites)

  PlantedRewrites() = default;
  PlantedRewrites(const PlantedRewrites &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "planted-rewrites"; }
  StringRef getDescription() const override {
    return "Small optimisations, each with a bug that can be switched on";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, linalg::LinalgDialect,
                    math::MathDialect, tensor::TensorDialect>();
  }

  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet set(context);
    SmallVector<StringRef> names;
    auto isOn = [&](StringRef name) { return llvm::is_contained(bugs, name); };
    for (ArrayRef<Rewrite> table :
         {indexingRewrites(), shapeRewrites(), specialValueRewrites(),
          precisionRewrites()}) {
      for (const Rewrite &rewrite : table) {
        names.push_back(rewrite.name);
        set.add<PlantedPattern>(context, rewrite,
                                isOn("all") || isOn(rewrite.name));
      }
    }
    for (const std::string &bug : bugs)
      if (bug != "all" && !llvm::is_contained(names, bug))
        return emitError(UnknownLoc::get(context))
               << "there is no bug " << bug << "; there are: " << names;
    patterns = std::move(set);
    return success();
  }

  void runOnOperation() override {
    // Disable folding: MLIR's own folds have bugs, and the benchmark must
    // measure only the planted ones.
    GreedyRewriteConfig config;
    config.enableFolding(false)
        .enableConstantCSE(false)
        .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled);
    (void)applyPatternsGreedily(getOperation(), patterns, config);
  }

  ListOption<std::string> bugs{
      *this, "bug", llvm::cl::desc("The rewrites whose bug is on, or 'all'")};
  FrozenRewritePatternSet patterns;
};
} // namespace

} // namespace misfold::planted

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "PlantedRewrites", "1",
          [] { PassRegistration<misfold::planted::PlantedRewrites>(); }};
}
