//===- Pass.cpp - The planted rewrites as a pass plugin -------------------===//
//
// `planted-rewrites` applies them all. `bug=NAME,...` switches mistakes on,
// and `bug=all` each of them. With neither, the pass is right.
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

static Value splat(Site &s, Type type, TypedAttr element) {
  if (auto shaped = dyn_cast<ShapedType>(type))
    element = DenseElementsAttr::get(shaped, element);
  return s.emit<arith::ConstantOp>(element);
}

Value Site::constant(Type type, const APInt &value) {
  return splat(*this, type,
               IntegerAttr::get(getElementTypeOrSelf(type), value));
}

Value Site::constant(Type type, const APFloat &value) {
  return splat(*this, type, FloatAttr::get(getElementTypeOrSelf(type), value));
}

Value Site::index(OpFoldResult value) {
  if (auto known = dyn_cast<Attribute>(value))
    return emit<arith::ConstantIndexOp>(cast<IntegerAttr>(known).getInt());
  return cast<Value>(value);
}

template <typename Op, typename Arithmetic>
static OpFoldResult combine(Site &s, OpFoldResult a, OpFoldResult b) {
  if (isa<Value>(a) || isa<Value>(b))
    return s.emit<Op>(s.index(a), s.index(b)).getResult();
  return s.rewriter.getIndexAttr(
      Arithmetic()(cast<IntegerAttr>(cast<Attribute>(a)).getInt(),
                   cast<IntegerAttr>(cast<Attribute>(b)).getInt()));
}

OpFoldResult Site::add(OpFoldResult a, OpFoldResult b) {
  return combine<arith::AddIOp, std::plus<uint64_t>>(*this, a, b);
}

OpFoldResult Site::multiply(OpFoldResult a, OpFoldResult b) {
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
  /// No other rewrite may get to an op ahead of the mistaken one.
  PlantedPattern(MLIRContext *context, const Rewrite &rewrite, bool slips)
      : RewritePattern(rewrite.root, slips ? 2 : 1, context), rewrite(rewrite),
        slips(slips) {
    setDebugName(rewrite.name);
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    // A mask holds exactly one op.
    if (isa<vector::MaskOp>(op->getParentOp()) || op->getNumResults() == 0)
      return failure();
    Site site{rewriter, op->getLoc(), slips};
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
  bool slips;
};

struct PlantedRewrites : PassWrapper<PlantedRewrites, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlantedRewrites)

  PlantedRewrites() = default;
  PlantedRewrites(const PlantedRewrites &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "planted-rewrites"; }
  StringRef getDescription() const override {
    return "Small optimisations, each with a mistake that can be switched on";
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
    // MLIR's own folds have bugs, which are not the ones to be timed.
    GreedyRewriteConfig config;
    config.enableFolding(false)
        .enableConstantCSE(false)
        .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled);
    (void)applyPatternsGreedily(getOperation(), patterns, config);
  }

  ListOption<std::string> bugs{
      *this, "bug", llvm::cl::desc("The rewrites to get wrong, or all")};
  FrozenRewritePatternSet patterns;
};
} // namespace

} // namespace misfold::planted

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "PlantedRewrites", "1",
          [] { PassRegistration<misfold::planted::PlantedRewrites>(); }};
}
