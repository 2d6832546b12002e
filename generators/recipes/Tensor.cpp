//===- Tensor.cpp - Passes and patterns on tensors ------------------------===//

#include "generators/recipes/Scripts.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace misfold {

static std::string options(SmallVector<std::string> each) {
  llvm::erase(each, "");
  return llvm::join(each, " ");
}

static StepText canonicalize(StepContext &s) {
  std::string order = s.draw.chance(15) ? "top-down=false" : "";
  if (!s.draw.chance(15))
    return order;
  // Stopping the canonicalizer early gives the next step partly simplified IR
  // that it would otherwise never see.
  return options({order, s.draw.pick({"region-simplify=aggressive",
                                      "region-simplify=disabled",
                                      "max-iterations=1 max-num-rewrites=1",
                                      "max-iterations=1 max-num-rewrites=3"})});
}

static StepText foldUnitDims(StepContext &s) {
  return s.draw.chance(40) ? "use-rank-reducing-slices" : "";
}

static StepText morph(StepContext &s) {
  return s.draw.pick({"named-to-category", "named-to-category",
                      "category-to-generic", "named-to-generic",
                      "generic-to-named",
                      "named-to-category category-to-generic"});
}

/// Applies if a generic is really a contraction or convolution. Most of the
/// specialization pass is for recognizing those, but they are rare among
/// generics, so they get a second row with more weight.
static StepText ifGenericIsContractionOrConv(StepContext &s) {
  auto isProduct = [](linalg::GenericOp op) {
    return linalg::isaContractionOpInterface(op) ||
           linalg::isaConvolutionOpInterface(op);
  };
  return s.ops<linalg::GenericOp>(isProduct).empty() ? StepText() : "";
}

static StepText blockPackMatmul(StepContext &s) {
  auto isMatmul = [](linalg::LinalgOp op) {
    return op.getNumLoops() >= 3 && op.getNumReductionLoops() == 1 &&
           op.hasPureTensorSemantics();
  };
  SmallVector<linalg::LinalgOp> matmuls = s.ops<linalg::LinalgOp>(isMatmul);
  if (matmuls.empty())
    return std::nullopt;
  auto three = [&] {
    Shape sizes = {s.draw.range(1, 4), s.draw.range(1, 4), s.draw.range(1, 4)};
    return sizes;
  };
  auto list = [](StringRef name, const Shape &numbers) {
    return formatv("{0}={1:$[,]}", name, llvm::iterator_range(numbers)).str();
  };
  SmallVector<std::string> each = {list("block-factors", three())};
  if (s.draw.chance(20))
    each.push_back(list("mnk-padded-multiples", three()));
  if (s.draw.chance(30))
    each.push_back(list("mnk-order", s.draw.permutation(3)));
  // With `allow-padding=false` and a dynamic size, the pass's pattern builds
  // ops to query the size before it gives up, so the rewrite never converges.
  if (s.draw.chance(25) && llvm::none_of(matmuls, [](linalg::LinalgOp op) {
        return op.hasDynamicShape();
      }))
    each.push_back("allow-padding=false");
  each.append(someOf(
      s.draw,
      {"lhs-transpose-outer-blocks", "lhs-transpose-inner-blocks",
       "rhs-transpose-outer-blocks=false", "rhs-transpose-inner-blocks=false"},
      25));
  return options(each);
}

static StepText detensorize(StepContext &s) {
  auto isScalar = [](linalg::GenericOp op) {
    return op.getNumLoops() == 0 && op.hasPureTensorSemantics();
  };
  if (s.ops<linalg::GenericOp>(isScalar).empty())
    return std::nullopt;
  return s.draw.chance(70) ? "aggressive-mode" : "";
}

/// The bufferization analysis that the pass runs rejects a `to_tensor` without
/// `restrict`.
static StepText ifNoAliases(StepContext &s) {
  auto aliases = [](bufferization::ToTensorOp op) { return !op.getRestrict(); };
  return s.ops<bufferization::ToTensorOp>(aliases).empty() ? "" : StepText();
}

/// The precondition of the unit-dimension pattern sets, which are documented
/// only for tensors. On a strided buffer they can hang, a known bug that would
/// cost seconds each time. `linalg-fold-unit-extent-dims` limits its
/// iterations, so that pass still tests the patterns on buffers.
static std::optional<std::string> isOnTensors(ModuleOp module) {
  std::optional<std::string> unmet;
  module.walk([&](linalg::LinalgOp op) {
    if (!op.hasPureTensorSemantics())
      unmet = "a linalg op has memref operands";
  });
  return unmet;
}

static std::string singleUseOnly(StepContext &s) {
  return attributes(someOf(s.draw, {"fold_single_use_only = true"}, 25));
}

static StepText foldEmpty(StepContext &s) {
  return patternScript("tensor.fold_tensor_empty" + singleUseOnly(s));
}

static StepText foldPacksOfEmpty(StepContext &s) {
  return patternScript("linalg.fold_pack_unpack_into_empty" + singleUseOnly(s));
}

static StepText rewriteAsConstant(StepContext &s) {
  return patternScript(std::string("tensor.rewrite_as_constant") +
                       (s.draw.chance(70) ? " aggressive" : ""));
}

static constexpr llvm::StringLiteral slices =
    "tensor.extract_slice tensor.insert_slice tensor.parallel_insert_slice";
static constexpr llvm::StringLiteral reshapes =
    "tensor.expand_shape tensor.collapse_shape";
static constexpr llvm::StringLiteral packs = "linalg.pack linalg.unpack";
static constexpr llvm::StringLiteral dims = "tensor.dim memref.dim";

/// `canonicalize` must stay first: the first row is the step for all-zero
/// choices, and the fallback when no rule applies.
static constexpr StepRule rules[] = {
    {"canonicalize", 100, "", canonicalize},
    {"cse", 8},
    {"linalg-generalize-named-ops", 15, "linalg."},
    {"linalg-specialize-generic-ops", 20, "linalg.generic"},
    {"linalg-specialize-generic-ops", 60, "linalg.generic",
     ifGenericIsContractionOrConv},
    {"linalg-morph-ops", 8, "linalg.", morph},
    {"linalg-fuse-elementwise-ops", 30, "linalg."},
    {"linalg-fold-unit-extent-dims", 20, "linalg. tensor.pad", foldUnitDims},
    {"linalg-fold-into-elementwise", 20, "linalg.elementwise"},
    {"linalg-inline-scalar-operands", 6, "linalg.generic"},
    {.name = "linalg-block-pack-matmul",
     .weight = 12,
     .needs = "linalg.",
     .draw = blockPackMatmul,
     .isSpecificToIR = true},
    {.name = "linalg-detensorize",
     .weight = 8,
     .needs = "linalg.generic",
     .draw = detensorize,
     .anchor = "func.func"},
    {"simplify-depthwise-conv", 20, "linalg.depthwise_conv_2d"},
    {"convert-tensor-to-linalg", 6, "tensor.pad"},
    {"fold-tensor-subset-ops", 12, slices},
    {"resolve-shaped-type-result-dims", 8, dims},
    {"resolve-ranked-shaped-type-result-dims", 4, dims},
    {"reify-result-shapes", 8, "tensor.pad tensor.concat"},
    {.name = "eliminate-empty-tensors",
     .weight = 10,
     .needs = "tensor.empty",
     .draw = ifNoAliases,
     .isSpecificToIR = true},
    {"empty-tensor-to-alloc-tensor", 3, "tensor.empty"},
    {"tensor_fold_tensor_empty", 4, "tensor.empty", foldEmpty},
    {"tensor_rewrite_as_constant", 9, "tensor.generate tensor.pad",
     rewriteAsConstant},
    {"linalg_fold_pack_unpack_into_empty", 5, packs, foldPacksOfEmpty},
};

static constexpr PatternSet patternSets[] = {
    {"canonicalization", 4, ""},
    {"tensor.bubble_up_extract_slice", 15, reshapes},
    {"tensor.decompose_concat", 10, "tensor.concat"},
    {"tensor.drop_redundant_insert_slice_rank_expansion", 8, slices},
    {"tensor.fold_into_pack_and_unpack", 30, packs},
    {"tensor.fold_tensor_subset_ops", 3, slices},
    {"tensor.merge_consecutive_insert_extract_slice", 8, slices},
    {"tensor.reassociative_reshape_folding", 15, reshapes},
    {"linalg.decompose_pack_unpack", 20, packs},
    {"linalg.decompose_pad", 5, "tensor.pad"},
    {"linalg.erase_unnecessary_inputs", 8, "linalg.generic"},
    {"linalg.fold_add_into_dest", 25, "linalg.add"},
    {"linalg.fold_unit_extent_dims_via_reshapes", 3, "linalg.", isOnTensors},
    {"linalg.fold_unit_extent_dims_via_slices", 3, "linalg.", isOnTensors},
    {"linalg.pad_vectorization", 12, "tensor.pad"},
    {"linalg.tiling_canonicalization", 6, "scf.for"},
};

StepTable tensorSteps() { return {rules, patternSets}; }

} // namespace misfold
