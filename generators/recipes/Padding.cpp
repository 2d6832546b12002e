//===- Padding.cpp - Transform scripts that pad and pack ------------------===//

#include "generators/recipes/Structured.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

/// A random subset of the loops of `op`, built one loop at a time. A loop stays
/// only if `accept` is true of the subset that ends with it.
static Shape drawLoops(StepContext &s, LinalgOp op,
                       function_ref<bool(const Shape &)> accept) {
  Shape loops;
  for (unsigned loop = 0; loop < op.getNumLoops(); ++loop) {
    if (s.draw.chance(35))
      continue;
    loops.push_back(loop);
    if (!accept(loops))
      loops.pop_back();
  }
  return loops;
}

static int64_t drawMultiple(Choices &draw) {
  return draw.pick({2, 2, 3, 4, 1});
}

/// Whether the iteration space stays cheap to evaluate once `sizes` are rounded
/// up to `multiples`.
static bool isSmall(const Shape &sizes, const Shape &multiples) {
  Shape padded;
  for (auto [size, multiple] : llvm::zip_equal(sizes, multiples))
    padded.push_back(llvm::alignTo(size, std::max<int64_t>(multiple, 1)));
  return numElements(padded) <= std::max<int64_t>(4096, 2 * numElements(sizes));
}

/// The largest trip count that each loop of `op` runs with. Nothing if `op`
/// never runs, or is a reduction that sometimes has an empty loop: an empty sum
/// that starts at -0.0 would become +0.0 by adding the padding.
static std::optional<Shape> largestIfNeverEmpty(StepContext &s, LinalgOp op) {
  std::vector<Shape> runs = observeLoops(s, op);
  bool sumsNothing = op.getNumReductionLoops() > 0 &&
                     llvm::any_of(runs, [](const Shape &sizes) {
                       return llvm::is_contained(sizes, 0);
                     });
  if (runs.empty() || sumsNothing)
    return std::nullopt;
  return largestOf(runs);
}

static bool isOnTensors(LinalgOp op) {
  return op.hasPureTensorSemantics() && op.getNumLoops() > 0;
}

static std::string drawPaddingValues(StepContext &s, LinalgOp op,
                                     const Shape &loops) {
  // Where the padding should not matter, sometimes use 7, which shows up if the
  // padding leaks into a result.
  SmallVector<TypedAttr> values =
      *paddingValues(op, loops, s.draw.pick({0, 7}));
  return formatv("padding_values = [{0}]",
                 llvm::make_range(values.begin(), values.end()));
}

//===-- Padding -----------------------------------------------------------===//

/// Whether each operand's size along `loop` has a static upper bound, which
/// `transform.structured.pad` needs. The size is either static, or a slice size
/// that is a constant or an `affine.min`.
static bool hasStaticBound(LinalgOp op, unsigned loop) {
  SmallVector<std::pair<Value, unsigned>> uses;
  op.mapIterationSpaceDimToAllOperandDims(loop, uses);
  return llvm::all_of(uses, [](const std::pair<Value, unsigned> &use) {
    auto [operand, d] = use;
    if (!cast<ShapedType>(operand.getType()).isDynamicDim(d))
      return true;
    auto slice = operand.getDefiningOp<tensor::ExtractSliceOp>();
    return slice && slice.getDroppedDims().none() && slice.isDynamicSize(d) &&
           isa_and_present<affine::AffineMinOp, arith::ConstantOp>(
               slice.getDynamicSize(d).getDefiningOp());
  });
}

static bool isConstantTensor(Value value) {
  return isa<TensorType>(value.getType()) &&
         value.getDefiningOp<arith::ConstantOp>();
}

static StepText pad(StepContext &s) {
  // MLIR bounds the size of a constant operand in a separate way, and a bug
  // there would be reported once for each named op. So constant operands are
  // padded only in `linalg.generic`.
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return isOnTensors(each) &&
           (isa<linalg::GenericOp>(*each) ||
            llvm::none_of(each->getOperands(), isConstantTensor));
  });
  if (!op)
    return std::nullopt;
  Shape loops = drawLoops(s, op, [&](const Shape &some) {
    return isIndexedDirectly(op, some.back()) &&
           hasStaticBound(op, some.back()) && paddingValues(op, some, 0);
  });
  if (loops.empty())
    return std::nullopt;
  Shape multiples, multipleOfLoop(op.getNumLoops()), nofold;
  for (int64_t loop : loops)
    multiples.push_back(multipleOfLoop[loop] = drawMultiple(s.draw));
  std::optional<Shape> sizes = largestIfNeverEmpty(s, op);
  if (!sizes || !isSmall(*sizes, multipleOfLoop))
    return std::nullopt;
  for (Type type : op->getOperandTypes())
    nofold.push_back(isa<TensorType>(type) && s.draw.chance(30));

  // Without `pad_to_multiple_of`, a tile is padded to its static upper bound.
  bool toTile = op->getParentOfType<scf::ForOp>() && !s.draw.chance(40);
  StringRef copy = s.draw.pick<StringRef>(
      {"none", "linalg.copy", "bufferization.materialize_in_destination"});
  return structuredScript(
      op,
      "pad %op" +
          (toTile ? "" : " pad_to_multiple_of " + formatIndices(multiples)) +
          attributes({drawPaddingValues(s, op, loops),
                      "padding_dimensions = " + formatIndices(loops),
                      "nofold_flags = " + formatIndices(nofold),
                      formatv("copy_back_op = \"{0}\"", copy)}),
      3);
}

static StepText padTilingInterface(StepContext &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return isOnTensors(each) && each.hasOnlyProjectedPermutations();
  });
  if (!op)
    return std::nullopt;
  Shape loops = drawLoops(s, op, [&](const Shape &some) {
    return paddingValues(op, some, 0).has_value();
  });
  std::optional<Shape> sizes =
      loops.empty() ? std::nullopt : largestIfNeverEmpty(s, op);
  if (!sizes)
    return std::nullopt;
  bool toMultiples = s.draw.chance(50);
  Shape padded(op.getNumLoops());
  for (int64_t loop : loops)
    padded[loop] = toMultiples ? drawMultiple(s.draw)
                               : (*sizes)[loop] + s.draw.pick({1, 0, 2});
  if (!isSmall(*sizes, padded))
    return std::nullopt;
  return structuredScript(op,
                          "pad_tiling_interface %op to padding_sizes " +
                              formatIndices(padded) +
                              (toMultiples ? " pad_to_multiple_of" : "") +
                              attributes(drawPaddingValues(s, op, loops)),
                          2);
}

static unsigned loopsAround(Operation *op) {
  unsigned count = 0;
  while (isa<scf::ForOp>(op = op->getParentOp()))
    ++count;
  return count;
}

static StepText hoistPad(StepContext &s) {
  auto op = pickOp<tensor::PadOp>(s, [](tensor::PadOp each) {
    return loopsAround(each) > 0 && each.getType().hasStaticShape() &&
           each.getSource().getDefiningOp<tensor::ExtractSliceOp>();
  });
  if (!op)
    return std::nullopt;
  std::string text =
      formatv("hoist_pad %op by {0} loops", s.draw.range(1, loopsAround(op)));
  if (s.draw.chance(30))
    text += ", transpose by " +
            formatIndices(s.draw.permutation(op.getType().getRank()));
  return optionalStructuredScript(op, text);
}

//===-- Packing -----------------------------------------------------------===//

/// Packing pads with zeros where a tile size does not divide its loop, so such
/// a loop is packed only if zero padding is safe. A body that uses
/// `linalg.index` needs more than new indexing maps, so those ops have their
/// own rule, with `UsesIndex`.
template <bool UsesIndex>
static StepText pack(StepContext &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return isOnTensors(each) && mayReorder(each) &&
           each.hasIndexSemantics() == UsesIndex;
  });
  if (!op)
    return std::nullopt;
  std::vector<Shape> runs = observeLoops(s, op);
  Shape tiles(op.getNumLoops()), padded;
  for (int64_t loop : drawLoops(s, op, [&](const Shape &some) {
         return isIndexedDirectly(op, some.back());
       })) {
    tiles[loop] = drawMultiple(s.draw);
    if (llvm::all_of(runs, [&](const Shape &sizes) {
          return sizes[loop] % tiles[loop] == 0;
        }))
      continue;
    padded.push_back(loop);
    if (!mayPadWithZeros(op, padded)) {
      padded.pop_back();
      tiles[loop] = 0;
    }
  }
  if (runs.empty() || llvm::sum_of(tiles) == 0 ||
      !isSmall(largestOf(runs), tiles))
    return std::nullopt;
  return structuredScript(op,
                          "pack %op packed_sizes = " + formatIndices(tiles));
}

static StepText packGreedily(StepContext &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return isOnTensors(each) && each.getNumLoops() >= 3 &&
           each.getNumReductionLoops() > 0 && each.getNumDpsInputs() == 2 &&
           each.hasOnlyProjectedPermutations() && hasCombiners(each) &&
           mayPadWithZeros(
               each, llvm::to_vector(llvm::seq<int64_t>(each.getNumLoops())));
  });
  if (!op)
    return std::nullopt;
  Shape tiles(3), multiples(3);
  for (auto [tile, multiple] : llvm::zip_equal(tiles, multiples))
    (s.draw.chance(25) ? multiple : tile) = drawMultiple(s.draw);
  return structuredScript(
      op, "pack_greedily %op matmul_packed_sizes = " + formatIndices(tiles) +
              " matmul_padded_sizes_next_multiple_of = " +
              formatIndices(multiples) + " matmul_inner_dims_order = " +
              formatIndices(s.draw.permutation(3)));
}

/// The op to give `pack_transpose` for `operand`, or null. For an input, that
/// is the pack that produces it and has no other use. For an init, it is the
/// unpack that undoes that pack and is the result's only user.
static Operation *packOrUnpackToTranspose(linalg::GenericOp op,
                                          OpOperand &operand) {
  auto pack = operand.get().getDefiningOp<linalg::PackOp>();
  if (!pack || !pack->hasOneUse() || pack.getInnerDimsPos().empty())
    return nullptr;
  if (op.isDpsInput(&operand))
    return pack;
  Value result = op.getTiedOpResult(&operand);
  auto unpack = result.hasOneUse()
                    ? dyn_cast<linalg::UnPackOp>(*result.user_begin())
                    : nullptr;
  return unpack && unpack.getSource() == result &&
                 unpack.getInnerDimsPos() == pack.getInnerDimsPos() &&
                 unpack.getOuterDimsPerm() == pack.getOuterDimsPerm()
             ? unpack.getOperation()
             : nullptr;
}

static StepText packTranspose(StepContext &s) {
  SmallVector<OpOperand *> operands;
  for (linalg::GenericOp op : s.ops<linalg::GenericOp>())
    for (OpOperand &operand : op->getOpOperands())
      if (packOrUnpackToTranspose(op, operand))
        operands.push_back(&operand);
  if (operands.empty())
    return std::nullopt;
  OpOperand *operand = s.draw.pick(operands);
  auto op = cast<linalg::GenericOp>(operand->getOwner());
  auto pack = operand->get().getDefiningOp<linalg::PackOp>();
  unsigned which = s.draw.below(3);
  std::string orders;
  if (which != 1)
    orders += " outer_perm = " +
              formatIndices(s.draw.permutation(pack.getSourceRank()));
  if (which != 0)
    orders += " inner_perm = " +
              formatIndices(s.draw.permutation(pack.getInnerDimsPos().size()));
  return matchOp(packOrUnpackToTranspose(op, *operand)) +
         matchOpAs("user", op) +
         "%new:3 = transform.structured.pack_transpose %op "
         "with_compute_op(%user)" +
         orders +
         " : (!transform.any_op, !transform.any_op) -> (!transform.any_op, "
         "!transform.any_op, !transform.any_op)\n";
}

/// A script for a transform op that needs typed handles, such as
/// `!transform.op<"linalg.pack">`. `text` refers to `op` as `%typed`, and
/// `results` names the op of each result handle.
static std::string typedHandleScript(Operation *op, const std::string &text,
                                     ArrayRef<StringRef> results) {
  auto handle = [](StringRef name) {
    return "!transform.op<\"" + name.str() + "\">";
  };
  return matchOp(op) +
         formatv("%typed = transform.cast %op : !transform.any_op to {0}\n"
                 "%new:{1} = transform.structured.{2} : ({0}) -> ({3})\n",
                 handle(op->getName().getStringRef()), results.size(), text,
                 llvm::join(llvm::map_range(results, handle), ", "))
             .str();
}

static StepText lowerPack(StepContext &s) {
  auto op = pickOp<linalg::PackOp>(
      s, [](linalg::PackOp each) { return each.getInnerTiles().empty(); });
  if (!op)
    return std::nullopt;
  return typedHandleScript(
      op,
      "lower_pack %typed" +
          attributes(
              someOf(s.draw, {"lowerPadLikeWithInsertSlice = false"}, 40)),
      {"tensor.pad", "tensor.expand_shape", "linalg.transpose"});
}

static StepText lowerUnpack(StepContext &s) {
  auto op = pickOp<linalg::UnPackOp>(s);
  if (!op)
    return std::nullopt;
  return typedHandleScript(
      op,
      "lower_unpack %typed" +
          attributes(
              someOf(s.draw, {"lowerUnpadLikeWithExtractSlice = false"}, 40)),
      {"tensor.empty", "linalg.transpose", "tensor.collapse_shape",
       "tensor.extract_slice"});
}

static constexpr StepRule rules[] = {
    {"pad_operands", 14, "linalg.", pad},
    {"pad_tiling_interface", 10, "linalg.", padTilingInterface},
    {"hoist_pad", 150, "tensor.pad", hoistPad},
    {"pack_operands", 12, "linalg.", pack<false>},
    {"pack_indexed", 2, "linalg.index", pack<true>},
    {"pack_greedily", 10, "linalg.", packGreedily},
    {"pack_transpose", 40, "linalg.pack", packTranspose},
    {"lower_pack", 25, "linalg.pack", lowerPack},
    {"lower_unpack", 25, "linalg.unpack", lowerUnpack},
};

ArrayRef<StepRule> paddingRules() { return rules; }

} // namespace misfold
