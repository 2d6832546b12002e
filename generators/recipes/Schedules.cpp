//===- Schedules.cpp - Transform scripts that convert one op --------------===//
//
// The scripts here rewrite an op into another form, such as a named op into a
// generic. Those that need tile, padding or vector sizes are in Tiling.cpp,
// Padding.cpp, Vectorize.cpp and their neighbours; scheduleSteps() collects
// them all.
//
//===----------------------------------------------------------------------===//

#include "generators/recipes/Tiling.h"

#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

static StepText generalize(StepContext &s) {
  auto op = pickOp<LinalgOp>(s, [](LinalgOp each) {
    return !isa<linalg::GenericOp, linalg::MapOp>(*each);
  });
  return op ? structuredScript(op, "generalize %op") : StepText();
}

static StepText specialize(StepContext &s) {
  auto op = pickOp<linalg::GenericOp>(s);
  return op ? optionalStructuredScript(op, "specialize %op") : StepText();
}

static StepText flattenElementwise(StepContext &s) {
  // The transform op accepts any projected permutations but can flatten few of
  // them, so usually pick an op with identity maps.
  bool anyMaps = s.draw.chance(15);
  auto isFlat = [&](AffineMap map) {
    return anyMaps || map.isIdentity() || map.getNumResults() == 0;
  };
  LinalgOp op = pickStructured(s, [&](LinalgOp each) {
    return each.getNumLoops() > 1 && linalg::isElementwise(each) &&
           llvm::all_of(each.getIndexingMapsArray(), isFlat);
  });
  return op ? optionalStructuredScript(op, "flatten_elementwise %op")
            : StepText();
}

static StepText decomposeSoftmax(StepContext &s) {
  auto op = pickOp<linalg::SoftmaxOp>(
      s, [](linalg::SoftmaxOp each) { return each.hasPureTensorSemantics(); });
  return op ? structuredScript(op, "decompose_interface %op") : StepText();
}

static StepText transposeMatmul(StepContext &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return isa<linalg::MatmulOp, linalg::BatchMatmulOp>(*each) &&
           each.hasPureTensorSemantics() && !each.hasUserDefinedMaps();
  });
  if (!op)
    return std::nullopt;
  return structuredScript(op, Twine("transpose_matmul %op") +
                                  (s.draw.chance(50) ? " <rhs>" : ""));
}

/// `decompose` removes a spatial dimension in which both the window and the
/// output have size 1, so the op needs at least two loops of size 1.
static StepText decomposeConvolution(StepContext &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return isa<linalg::ConvolutionOpInterface>(*each) &&
           each.hasPureTensorSemantics() &&
           llvm::count(each.getStaticLoopRanges(), 1) >= 2;
  });
  return op ? optionalStructuredScript(op, "decompose %op") : StepText();
}

static StepText transposeConvolution(StepContext &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return isa<linalg::Conv2DNhwcFhwcOp, linalg::Conv2DNhwcFhwcQOp>(*each);
  });
  return op ? structuredScript(op, "transpose_conv2d %op") : StepText();
}

static StepText imageToColumns(StepContext &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    using namespace linalg;
    return isa<Conv2DNhwcHwcfOp, Conv2DNhwcFhwcOp, Conv2DNchwFchwOp,
               DepthwiseConv2DNhwcHwcOp>(*each) &&
           each.hasPureTensorSemantics();
  });
  return op ? optionalStructuredScript(op, "convert_conv2d_to_img2col %op", 2)
            : StepText();
}

static StepText rewriteWithDestination(StepContext &s) {
  Operation *op = pickOp<Operation *>(s, [](Operation *each) {
    return isa<tensor::PadOp, tensor::GenerateOp, tensor::FromElementsOp>(
               each) &&
           !mayHideStaticSize(each);
  });
  return op ? structuredScript(op, "rewrite_in_destination_passing_style %op")
            : StepText();
}

static StepText insertSliceToCopy(StepContext &s) {
  Operation *op = pickOp<Operation *>(s, [](Operation *each) {
    return isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(each);
  });
  return op ? structuredScript(op, "insert_slice_to_copy %op") : StepText();
}

static constexpr StepRule ownRules[] = {
    {"generalize_op", 4, "linalg.", generalize},
    {"specialize_op", 2, "linalg.generic", specialize},
    {"flatten_elementwise", 5, "linalg.", flattenElementwise},
    {"decompose_softmax", 25, "linalg.softmax", decomposeSoftmax},
    {"transpose_matmul", 12, "linalg.matmul linalg.batch_matmul",
     transposeMatmul},
    {"decompose_conv", 40,
     "linalg.conv_2d linalg.depthwise_conv_2d linalg.pool",
     decomposeConvolution},
    {"transpose_conv2d", 30, "linalg.conv_2d_nhwc_fhwc", transposeConvolution},
    {"convert_conv2d_to_img2col", 40, "linalg.conv_2d linalg.depthwise_conv_2d",
     imageToColumns},
    {"rewrite_in_destination_passing_style", 10,
     "tensor.pad tensor.generate tensor.from_elements", rewriteWithDestination},
    {"insert_slice_to_copy", 4, "tensor.insert_slice tensor.parallel_insert",
     insertSliceToCopy},
};

StepTable scheduleSteps() {
  static const std::vector<StepRule> rules = [] {
    std::vector<StepRule> all;
    for (ArrayRef<StepRule> part :
         {ArrayRef(ownRules), tilingRules(), partialReductionRules(),
          fusionRules(), paddingRules(), vectorizingRules(),
          bufferizingRules()})
      llvm::append_range(all, part);
    return all;
  }();
  return {rules, {}};
}

} // namespace misfold
