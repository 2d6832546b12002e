//===- Schedules.cpp - Transform ops on one op at a time ------------------===//
//
// Here are those that put an op in another form; the files beside this one have
// those with sizes to draw.
//
//===----------------------------------------------------------------------===//

#include "generators/recipes/Tiling.h"

#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

static Drawn generalize(Situation &s) {
  auto op = pickOp<LinalgOp>(s, [](LinalgOp each) {
    return !isa<linalg::GenericOp, linalg::MapOp>(*each);
  });
  return op ? transforming(op, "generalize %op") : Drawn();
}

static Drawn specialize(Situation &s) {
  auto op = pickOp<linalg::GenericOp>(s);
  return op ? attempting(op, "specialize %op") : Drawn();
}

static Drawn flattenElementwise(Situation &s) {
  // It takes any projected permutations, though few of them can be flattened.
  bool anyMaps = s.draw.chance(15);
  auto isFlat = [&](AffineMap map) {
    return anyMaps || map.isIdentity() || map.getNumResults() == 0;
  };
  LinalgOp op = pickStructured(s, [&](LinalgOp each) {
    return each.getNumLoops() > 1 && linalg::isElementwise(each) &&
           llvm::all_of(each.getIndexingMapsArray(), isFlat);
  });
  return op ? attempting(op, "flatten_elementwise %op") : Drawn();
}

static Drawn decomposeSoftmax(Situation &s) {
  auto op = pickOp<linalg::SoftmaxOp>(
      s, [](linalg::SoftmaxOp each) { return each.hasPureTensorSemantics(); });
  return op ? transforming(op, "decompose_interface %op") : Drawn();
}

static Drawn transposeMatmul(Situation &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return isa<linalg::MatmulOp, linalg::BatchMatmulOp>(*each) &&
           each.hasPureTensorSemantics() && !each.hasUserDefinedMaps();
  });
  if (!op)
    return std::nullopt;
  return transforming(op, Twine("transpose_matmul %op") +
                              (s.draw.chance(50) ? " <rhs>" : ""));
}

/// It drops a spatial dimension in which the window and the output have size 1.
static Drawn decomposeConvolution(Situation &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return isa<linalg::ConvolutionOpInterface>(*each) &&
           each.hasPureTensorSemantics() &&
           llvm::count(each.getStaticLoopRanges(), 1) >= 2;
  });
  return op ? attempting(op, "decompose %op") : Drawn();
}

static Drawn transposeConvolution(Situation &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return isa<linalg::Conv2DNhwcFhwcOp, linalg::Conv2DNhwcFhwcQOp>(*each);
  });
  return op ? transforming(op, "transpose_conv2d %op") : Drawn();
}

static Drawn imageToColumns(Situation &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    using namespace linalg;
    return isa<Conv2DNhwcHwcfOp, Conv2DNhwcFhwcOp, Conv2DNchwFchwOp,
               DepthwiseConv2DNhwcHwcOp>(*each) &&
           each.hasPureTensorSemantics();
  });
  return op ? attempting(op, "convert_conv2d_to_img2col %op", 2) : Drawn();
}

static Drawn rewriteWithDestination(Situation &s) {
  Operation *op = pickOp<Operation *>(s, [](Operation *each) {
    return isa<tensor::PadOp, tensor::GenerateOp, tensor::FromElementsOp>(
               each) &&
           !mayHideStaticSize(each);
  });
  return op ? transforming(op, "rewrite_in_destination_passing_style %op")
            : Drawn();
}

static Drawn insertSliceToCopy(Situation &s) {
  Operation *op = pickOp<Operation *>(s, [](Operation *each) {
    return isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(each);
  });
  return op ? transforming(op, "insert_slice_to_copy %op") : Drawn();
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
