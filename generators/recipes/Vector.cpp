//===- Vector.cpp - The vector steps --------------------------------------===//

#include "generators/recipes/StepRule.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/VectorInterfaces.h"

namespace misfold {

static constexpr llvm::StringLiteral transfers = "vector.transfer_";

//===-- Passes ------------------------------------------------------------===//

/// Target rank 0 is chosen seldom, because the compiled code is wrong for most
/// vectors.
static int drawTargetRank(StepContext &s) {
  return std::array{1, 2, 0}[s.draw.weighted({7, 2, 1})];
}

static StepText vectorToScf(StepContext &s) {
  return formatv("target-rank={0}{1}{2}", drawTargetRank(s),
                 s.draw.chance(50) ? " full-unroll" : "",
                 s.draw.chance(25) ? "" : " lower-tensors");
}

static StepText multiReductionPass(StepContext &s) {
  return s.draw.chance(50) ? "lowering-strategy=inner-reduction" : "";
}

static bool hasOtherRankThanOne(Operation *op) {
  auto isOther = [](Type type) {
    auto vector = dyn_cast<mlir::VectorType>(type);
    return vector && vector.getRank() != 1;
  };
  return llvm::any_of(op->getOperandTypes(), isOther) ||
         llvm::any_of(op->getResultTypes(), isOther);
}

/// `xegpu-vector-linearize` fails unless it can flatten every op on a vector
/// whose rank is not 1.
static StepText linearize(StepContext &s) {
  static constexpr llvm::StringLiteral known[] = {
      "bitcast",       "extract", "extract_strided_slice",
      "from_elements", "insert",  "insert_strided_slice",
      "shape_cast",    "shuffle", "to_elements",
      "transpose"};
  auto isKnown = [](Operation *op) {
    StringRef name = op->getName().getStringRef();
    // An index operand means a dynamic position, which the pass cannot flatten.
    if (llvm::any_of(op->getOperandTypes(), llvm::IsaPred<mlir::IndexType>))
      return false;
    return name.starts_with("arith.") ||
           (name.consume_front("vector.") && llvm::is_contained(known, name));
  };
  auto ops = s.ops<Operation *>(hasOtherRankThanOne);
  return !ops.empty() && llvm::all_of(ops, isKnown) ? StepText("")
                                                    : std::nullopt;
}

//===-- Patterns with attributes ------------------------------------------===//

static std::string withStrategy(StringRef set, StringRef strategy) {
  return patternScript(
      formatv("vector.{0} lowering_strategy = {1}", set, strategy).str());
}

static StepText lowerContraction(StepContext &s) {
  return withStrategy(
      "lower_contraction",
      s.draw.pick({"outerproduct", "dot", "parallelarith", "llvmintr"}));
}

static StepText lowerMultiReduction(StepContext &s) {
  return withStrategy("lower_multi_reduction",
                      s.draw.pick({"innerparallel", "innerreduction"}));
}

/// The AVX2 strategy lowers an 8x8 transpose to inline assembly, which the
/// evaluator cannot run, so it is not used if such a vector exists.
static StepText lowerTranspose(StepContext &s) {
  std::string strategy =
      s.draw.pick({"eltwise", "shuffle_1d", "shuffle_16x16", "llvmintr"});
  auto isEightByEight = [](Operation *op) {
    return llvm::any_of(op->getResultTypes(), [](Type result) {
      auto type = dyn_cast<mlir::VectorType>(result);
      return type && llvm::count(type.getShape(), 8) >= 2;
    });
  };
  if (s.draw.chance(30) && s.ops<Operation *>(isEightByEight).empty())
    strategy += " avx2_lowering_strategy = true";
  return withStrategy("lower_transpose", strategy);
}

static StepText lowerTransfer(StepContext &s) {
  return patternScript(formatv("vector.lower_transfer max_transfer_rank = {0}",
                               s.draw.pick({1, 1, 2, 99}))
                           .str());
}

static SmallVector<mlir::VectorTransferOpInterface> onBuffers(StepContext &s) {
  using Op = mlir::VectorTransferOpInterface;
  return s.ops<Op>(
      [](Op op) { return isa<mlir::MemRefType>(op.getShapedType()); });
}

static StepText transferToScf(StepContext &s) {
  if (onBuffers(s).empty())
    return std::nullopt;
  return patternScript(
      formatv(
          "vector.transfer_to_scf max_transfer_rank = {0} full_unroll = {1}",
          drawTargetRank(s), s.draw.chance(50))
          .str());
}

static bool isConstant(Value value) {
  return mlir::matchPattern(value, mlir::m_Constant());
}

/// Whether `split_transfer_full_partial` terminates on `op`. If the memref's
/// rank differs from the vector's, or a dynamic size folds, the pattern fails
/// after it has added ops, and the driver retries it forever. That known bug
/// would cost seconds each time.
static bool splittingTerminates(mlir::VectorTransferOpInterface op) {
  mlir::ShapedType type = op.getShapedType();
  Operation *source = op.getBase().getDefiningOp();
  bool sizeMayFold = !type.hasStaticShape() && source &&
                     llvm::any_of(source->getOperands(), isConstant);
  return isa<mlir::MemRefType>(type) &&
         type.getRank() == op.getVectorType().getRank() && !sizeMayFold;
}

/// The strategy `force-in-bounds` is never used: it just assumes that transfers
/// are in bounds, so it does not preserve the program's meaning.
static StepText splitTransfers(StepContext &s) {
  using Op = mlir::VectorTransferOpInterface;
  auto partial = s.ops<Op>([](Op op) {
    return op.hasOutOfBoundsDim() && op.getPermutationMap().isMinorIdentity();
  });
  if (partial.empty() || !llvm::all_of(partial, splittingTerminates))
    return std::nullopt;
  return patternScript(
      formatv("vector.split_transfer_full_partial split_transfer_strategy = "
              "\"{0}\"",
              s.draw.pick({"linalg-copy", "vector-transfer"}))
          .str());
}

/// Avoids transposes of constants, which these patterns move from one operand
/// to another forever. That known bug would cost seconds each time.
static StepText sinkOps(StepContext &s) {
  auto transposesConstant = [](Operation *op) {
    return op->getName().getStringRef() == "vector.transpose" &&
           isConstant(op->getOperand(0));
  };
  if (!s.ops<Operation *>(transposesConstant).empty())
    return std::nullopt;
  return patternScript(std::string("vector.sink_ops"));
}

/// Uses a GPU pattern set because no other transform op exposes the vector
/// dialect's unrolling patterns.
static StepText unroll(StepContext &s) {
  auto size = [&] { return s.draw.pick({1, 2, 2, 3, 4}); };
  return patternScript(
      formatv("gpu.unroll_vectors_subgroup_mma [{0}, {1}, {2}]", size(), size(),
              size())
          .str());
}

//===-- Transform ops on functions ----------------------------------------===//

static std::string scriptOnFunctions(StringRef line) {
  return "%functions = transform.structured.match ops{[\"func.func\"]} in "
         "%root : (!transform.any_op) -> !transform.any_op\n" +
         line.str() + "\n";
}

/// `hoist_redundant_vector_transfers` is documented to be wrong for parallel
/// loops, and for loops that may not run unless `verify_non_zero_trip` is set.
static StepText hoistTransfers(StepContext &s) {
  if (onBuffers(s).empty() || s.ops<mlir::scf::ForOp>().empty() ||
      !s.ops<mlir::scf::ParallelOp>().empty() ||
      !s.ops<mlir::scf::ForallOp>().empty())
    return std::nullopt;
  return scriptOnFunctions(
      "%hoisted = transform.structured.hoist_redundant_vector_transfers "
      "%functions {verify_non_zero_trip} : (!transform.any_op) -> "
      "!transform.any_op");
}

static StepText hoistBroadcasts(StepContext &s) {
  auto carriesVector = [](mlir::scf::ForOp loop) {
    return llvm::any_of(loop.getResultTypes(), llvm::IsaPred<mlir::VectorType>);
  };
  if (s.ops<mlir::scf::ForOp>(carriesVector).empty())
    return std::nullopt;
  return scriptOnFunctions(
      "%hoisted = transform.structured.hoist_redundant_vector_broadcasts "
      "%functions : (!transform.any_op) -> !transform.any_op");
}

static StepText eraseDeadStores(StepContext &) {
  return scriptOnFunctions(
      "transform.memref.erase_dead_alloc_and_stores %functions "
      ": (!transform.any_op) -> ()");
}

//===-- The tables --------------------------------------------------------===//

static constexpr StepRule rules[] = {
    {"lower-vector-mask", 14, "vector.mask"},
    {"lower-vector-multi-reduction", 20, "vector.multi_reduction",
     multiReductionPass},
    {"lower-vector-to-from-elements-to-shuffle-tree", 40,
     "vector.from_elements"},
    {"convert-vector-to-scf", 20, transfers, vectorToScf},
    {.name = "xegpu-vector-linearize",
     .weight = 60,
     .needs = "vector.",
     .draw = linearize,
     .isSpecificToIR = true},
    {"vector_lower_contraction", 70, "vector.contract", lowerContraction},
    {"vector_lower_multi_reduction", 30, "vector.multi_reduction",
     lowerMultiReduction},
    {"vector_lower_transpose", 15, "vector.transpose", lowerTranspose},
    {"vector_lower_transfer", 12, transfers, lowerTransfer},
    {"vector_transfer_to_scf", 15, transfers, transferToScf},
    {"vector_split_transfer_full_partial", 35, transfers, splitTransfers},
    {"vector_sink_ops", 16, "vector.broadcast vector.transpose vector.extract",
     sinkOps},
    {"gpu_unroll_vectors_subgroup_mma", 14, "vector.", unroll},
    {"hoist_redundant_vector_transfers", 90, transfers, hoistTransfers},
    {"hoist_redundant_vector_broadcasts", 25, "vector.broadcast",
     hoistBroadcasts},
    {"erase_dead_alloc_and_stores", 35, "memref.alloc", eraseDeadStores},
};

static constexpr PatternSet patternSets[] = {
    {"vector.cast_away_vector_leading_one_dim", 18, "vector."},
    {"vector.drop_unit_dims_with_shape_cast", 10, "vector."},
    {"vector.sink_mem_ops", 15, "vector.load vector.store"},
    {"vector.elementwise_to_vector", 4, "vector.broadcast"},
    {"vector.fold_arith_extension", 12, "vector.contract"},
    {"vector.reduction_to_contract",
     35,
     "vector.multi_reduction vector.contract",
     nullptr,
     {.contraction = true}},
    {"vector.rewrite_narrow_types", 20, "vector.bitcast arith.trunci"},

    {"vector.transfer_permutation_patterns", 14, transfers},
    {"vector.rank_reducing_subview_patterns", 10, transfers},
    {"vector.drop_inner_most_unit_dims_from_xfer_ops", 8, transfers},
    {"tensor.fold_tensor_subset_ops_into_vector_transfers", 6, transfers},

    {"vector.lower_bitcast", 15, "vector.bitcast"},
    {"vector.lower_broadcast", 8, "vector.broadcast"},
    {"vector.lower_shape_cast", 14, "vector.shape_cast"},
    {"vector.lower_interleave", 20, "vector.interleave vector.deinterleave"},
    {"vector.interleave_to_shuffle", 12, "vector.interleave"},
    {"vector.unroll_from_elements", 10, "vector.from_elements"},
    {"vector.unroll_to_elements", 10, "vector.to_elements"},
    {"vector.lower_outerproduct", 35, "vector.outerproduct"},
    {"vector.lower_scan", 60, "vector.scan"},
    {"vector.lower_gather", 50, "vector.gather"},

    {"vector.lower_create_mask", 6, "vector.create_mask vector.constant_mask"},
    {"vector.lower_masks", 6, "vector.create_mask vector.constant_mask"},
    {"vector.lower_masked_transfers", 10, "vector.mask"},
    {"vector.materialize_masks", 10, transfers},

    {"x86vector.vector_contract_to_fma", 6, "vector.contract"},
    {"x86vector.sink_vector_producer_ops", 4,
     "vector.load vector.transfer_read"},
};

StepTable vectorSteps() { return {rules, patternSets}; }

} // namespace misfold
