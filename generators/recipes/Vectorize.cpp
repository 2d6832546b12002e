//===- Vectorize.cpp - Schedules that make vector ops ---------------------===//
//
// The vectorizer has separate code for each kind of op, and each has its row.
//
//===----------------------------------------------------------------------===//

#include "generators/recipes/Structured.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace misfold {

/// Larger vectors are slow to compile, and show nothing more.
static constexpr int64_t maxLanes = 1024;

/// Sizes that cover `largest`, as the vectorizer requires.
static Shape drawVectorSizes(Choices &draw, Shape largest) {
  for (int64_t &size : largest)
    size = std::max<int64_t>(size + draw.pick({0, 0, 0, 1, 1, 3}), 1);
  return largest;
}

/// With no `sizes`, they are those of the op's types.
static Drawn vectorizing(Operation *op, const Shape &sizes,
                         ArrayRef<std::string> flags = {}) {
  if (numElements(sizes) > maxLanes)
    return std::nullopt;
  return selecting(op) + "transform.structured.vectorize %op" +
         (sizes.empty() ? "" : " vector_sizes " + formatIndices(sizes)) +
         attributes(flags) + " : !transform.any_op\n";
}

static bool isSmallAndStatic(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return !shaped || (shaped.hasStaticShape() && shaped.getNumElements() > 0 &&
                     shaped.getNumElements() <= maxLanes);
}

static bool isSmallAndStatic(Operation *op) {
  auto isFit = [](Type type) { return isSmallAndStatic(type); };
  return llvm::all_of(op->getOperandTypes(), isFit) &&
         llvm::all_of(op->getResultTypes(), isFit);
}

//===-- Structured ops ----------------------------------------------------===//

static bool extracts(LinalgOp op) {
  return !op.getBlock()->getOps<tensor::ExtractOp>().empty();
}

static bool isVectorizable(LinalgOp op) {
  auto hasVectorForm = [](Operation &each) {
    return each.hasTrait<OpTrait::Vectorizable>() ||
           isa<arith::ConstantOp, linalg::IndexOp, tensor::ExtractOp>(each) ||
           each.getName().getStringRef() == "affine.apply";
  };
  auto isProjection = [](AffineMap map) {
    return map.isProjectedPermutation(/*allowZeroInResults=*/true);
  };
  auto isReducedOrWhole = [&](OpOperand &init) {
    return op.getMatchingIndexingMap(&init).isPermutation() ||
           (op.getNumReductionLoops() > 0 &&
            combinerOf(op, init.getOperandNumber() - op.getNumDpsInputs()));
  };
  auto isEmpty = [&](OpOperand &operand) {
    return llvm::is_contained(op.getShape(&operand), 0);
  };
  return llvm::none_of(op->getOpOperands(), isEmpty) &&
         !isa<linalg::ConvolutionOpInterface>(*op) &&
         llvm::all_of(op.getIndexingMapsArray(), isProjection) &&
         llvm::all_of(op.getBlock()->without_terminator(), hasVectorForm) &&
         llvm::all_of(op.getDpsInitsMutable(), isReducedOrWhole);
}

static Drawn withoutMasks(LinalgOp op, ArrayRef<std::string> flags = {}) {
  if (!op || op.hasDynamicShape() ||
      numElements(op.getStaticLoopRanges()) > maxLanes)
    return std::nullopt;
  return vectorizing(op, {}, flags);
}

static Drawn withMasks(Situation &s, LinalgOp op, StringRef flag = "") {
  std::vector<Shape> runs =
      op && op.getNumLoops() > 0 ? observeLoops(s, op) : std::vector<Shape>();
  if (runs.empty())
    return std::nullopt;
  Shape sizes = drawVectorSizes(s.draw, largestOf(runs));
  bool fitsExactly = llvm::count(runs, sizes) == std::ssize(runs);
  return vectorizing(op, sizes,
                     {flag.str(), fitsExactly && s.draw.chance(40)
                                      ? "assume_dynamic_dims_match_vec_sizes"
                                      : ""});
}

static Drawn vectorize(Situation &s) {
  return withoutMasks(pickStructured(s, [](LinalgOp op) {
    return isVectorizable(op) && !extracts(op) && !op.hasDynamicShape();
  }));
}

static Drawn vectorizeMasked(Situation &s) {
  return withMasks(s, pickStructured(s, [](LinalgOp op) {
                     return isVectorizable(op) && !extracts(op);
                   }));
}

static bool gathers(LinalgOp op) { return isVectorizable(op) && extracts(op); }

static Drawn vectorizeExtract(Situation &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return gathers(each) && !each.hasDynamicShape();
  });
  return withoutMasks(op, {"vectorize_nd_extract"});
}

static Drawn vectorizeMaskedExtract(Situation &s) {
  return withMasks(s, pickStructured(s, gathers), "vectorize_nd_extract");
}

static Drawn vectorizeContraction(Situation &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return isa<linalg::ContractionOpInterface>(*each) && isVectorizable(each) &&
           // It takes no operand that has to be broadcast.
           llvm::all_of(llvm::seq(each.getNumLoops()), [&](unsigned loop) {
             return llvm::count_if(each.getIndexingMapsArray(),
                                   [&](AffineMap map) {
                                     return map.isFunctionOfDim(loop);
                                   }) >= 2;
           });
  });
  if (op && !op.hasDynamicShape() && !s.draw.chance(40))
    return withoutMasks(op, {"create_named_contraction"});
  return withMasks(s, op, "create_named_contraction");
}

//===-- Whole functions ---------------------------------------------------===//

static Drawn vectorizeAll(Situation &s, SmallVector<std::string> flags) {
  SmallVector<LinalgOp> ops = s.ops<LinalgOp>();
  auto isFit = [](LinalgOp op) {
    return isHonest(op) &&
           (op.hasDynamicShape() ||
            numElements(op.getStaticLoopRanges()) <= 4 * maxLanes);
  };
  if (!llvm::all_of(ops, isFit) || mayOverlap(s, ops))
    return std::nullopt;
  flags.append(someOf(s.draw,
                      {"fold_type_extensions_into_contract",
                       "disable_multi_reduction_to_contract_patterns",
                       "disable_transfer_permutation_map_lowering_patterns"},
                      25));
  return transforming(s.entry(), "vectorize_children_and_apply_patterns %op" +
                                     attributes(flags));
}

/// Those are vectorized along with the rest. The rows for copies and for
/// convolutions leave them out, so that each row's findings are its own.
static bool hasIrregularInserts(Situation &s) {
  return llvm::any_of(s.ops<tensor::InsertSliceOp>(),
                      [](tensor::InsertSliceOp op) {
                        return !op.hasUnitStride() || op.getDroppedDims().any();
                      });
}

/// Its patterns also forward transfers through copies of buffers, and a finding
/// in those is told from one in the vectorizer.
template <bool HasCopies>
static Drawn vectorizeChildren(Situation &s) {
  if (s.ops<memref::CopyOp>().empty() == HasCopies ||
      (HasCopies && hasIrregularInserts(s)))
    return std::nullopt;
  return vectorizeAll(
      s, someOf(s.draw, {"vectorize_padding", "vectorize_nd_extract"}, 50));
}

/// Only those of one spatial dimension have a vector form, and only in some
/// layouts. This transform op leaves the others alone.
static Drawn vectorizeConvolution(Situation &s) {
  auto isOneDimensional = [](LinalgOp op) {
    return isa<linalg::ConvolutionOpInterface>(*op) && isSmallAndStatic(op) &&
           op.getRank(op.getDpsInitOperand(0)) <= 3;
  };
  if (s.ops<LinalgOp>(isOneDimensional).empty() ||
      !s.ops<memref::CopyOp>().empty() || hasIrregularInserts(s))
    return std::nullopt;
  return vectorizeAll(s, someOf(s.draw, {"flatten_1d_depthwise_conv"}, 40));
}

//===-- Ops that move data ------------------------------------------------===//

/// Vectorizes `op` with sizes that cover what `needed` makes of each run. The
/// last `fixed` of them may be no larger.
static Drawn covering(Situation &s, Operation *op,
                      function_ref<Shape(const OperandSizes &)> needed,
                      size_t fixed = 0) {
  // A pad is vectorized only with masks.
  if (isSmallAndStatic(op) && !isa<tensor::PadOp>(op) && !s.draw.chance(50))
    return vectorizing(op, {});
  SmallVector<Shape> runs = llvm::map_to_vector(observeSizes(s, op), needed);
  if (runs.empty() || runs.front().empty())
    return std::nullopt;
  Shape largest = largestOf(runs), sizes = drawVectorSizes(s.draw, largest);
  std::copy(largest.end() - fixed, largest.end(), sizes.end() - fixed);
  return vectorizing(op, sizes);
}

static Drawn vectorizePad(Situation &s) {
  auto op = pickOp<tensor::PadOp>(s, [](tensor::PadOp each) {
    return each.getConstantPaddingValue() && each.hasZeroLowPad();
  });
  if (!op)
    return std::nullopt;
  return covering(s, op, [&](const OperandSizes &operands) {
    Shape sizes = operands.front();
    const Shape *dynamic = operands.end() - op.getHigh().size();
    for (auto [size, high] : llvm::zip_equal(sizes, op.getStaticHigh()))
      size += ShapedType::isDynamic(high) ? dynamic++->front() : high;
    return sizes;
  });
}

static Drawn vectorizePack(Situation &s) {
  auto op = pickOp<linalg::PackOp>(s, [](linalg::PackOp each) {
    Value padding = each.getPaddingValue();
    return each.getInnerTiles().empty() &&
           (!padding || matchPattern(padding, m_Constant()));
  });
  if (!op)
    return std::nullopt;
  return covering(
      s, op, [](const OperandSizes &operands) { return operands[1]; },
      op.getInnerDimsPos().size());
}

static Drawn vectorizeUnpack(Situation &s) {
  auto op = pickOp<linalg::UnPackOp>(
      s, [](linalg::UnPackOp each) { return each.getInnerTiles().empty(); });
  if (!op)
    return std::nullopt;
  return covering(
      s, op, [](const OperandSizes &operands) { return operands.front(); },
      op.getInnerDimsPos().size());
}

static Drawn vectorizeInsertSlice(Situation &s) {
  auto op = pickOp<tensor::InsertSliceOp>(s);
  if (!op)
    return std::nullopt;
  return covering(
      s, op, [](const OperandSizes &operands) { return operands.front(); });
}

static constexpr StepRule rules[] = {
    {"vectorize_static", 18, "linalg.", vectorize},
    {"vectorize_masked", 18, "linalg.", vectorizeMasked},
    {"vectorize_extract", 80, "tensor.extract", vectorizeExtract},
    {"vectorize_masked_extract", 50, "tensor.extract", vectorizeMaskedExtract},
    {"vectorize_contraction", 15, "linalg.", vectorizeContraction},
    {"vectorize_children", 12, "linalg. tensor.pad", vectorizeChildren<false>},
    {"vectorize_and_forward_copies", 8, "memref.copy", vectorizeChildren<true>},
    {"vectorize_conv", 50, "linalg.conv linalg.depthwise linalg.pooling",
     vectorizeConvolution},
    {"vectorize_pad", 20, "tensor.pad", vectorizePad},
    {"vectorize_pack", 15, "linalg.pack", vectorizePack},
    {"vectorize_unpack", 15, "linalg.unpack", vectorizeUnpack},
    {"vectorize_insert_slice", 6, "tensor.insert_slice", vectorizeInsertSlice},
};

ArrayRef<StepRule> vectorizingRules() { return rules; }

} // namespace misfold
