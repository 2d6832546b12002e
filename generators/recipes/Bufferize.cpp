//===- Bufferize.cpp - From tensors to buffers ----------------------------===//

#include "generators/recipes/Structured.h"

#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

static bool touchesTensors(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>) ||
         llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
}

static bool isMask(Operation *op) {
  return op->getName().getStringRef() == "vector.mask";
}

static std::string drawAnalysis(Choices &draw) {
  switch (draw.weighted({8, 3, 3, 4, 2})) {
  case 0:
    return "";
  case 1:
    return "analysis-heuristic=top-down";
  case 2:
    return "analysis-heuristic=bottom-up-from-terminators";
  case 3:
    return formatv("analysis-heuristic=fuzzer analysis-fuzzer-seed={0}",
                   draw.range(1, 8));
  default:
    return "copy-before-write";
  }
}

/// Whether `op` rules out `one-shot-bufferize`, whatever its options. The
/// analysis rejects a `to_tensor` without `restrict`. An `index_cast` of a
/// tensor, or a `select` on a tensor condition, would become the same op on
/// memrefs, which no lowering supports.
static bool blocksBufferization(Operation *op) {
  if (auto toTensor = dyn_cast<bufferization::ToTensorOp>(op))
    return !toTensor.getRestrict();
  return isa<arith::IndexCastOp, arith::SelectOp>(op) &&
         isa<TensorType>(op->getOperand(0).getType());
}

static StepText oneShotBufferize(StepContext &s) {
  SmallVector<Operation *> ops = s.ops<Operation *>(touchesTensors);
  bool hasLoops = llvm::any_of(ops, llvm::IsaPred<LoopLikeOpInterface>);
  bool hasUnknownOps =
      !llvm::all_of(ops, llvm::IsaPred<bufferization::BufferizableOpInterface>);
  // Seldom bufferize IR that is likely to end as `unsupported`. Only the
  // `rewrite` target can run leftover tensor ops or a softmax on buffers, and
  // the pass rejects a masked write that needs a copy.
  bool isRare = hasUnknownOps || llvm::any_of(ops, isMask) ||
                llvm::any_of(ops, llvm::IsaPred<linalg::SoftmaxOp>);
  if (ops.empty() || llvm::any_of(ops, blocksBufferization) ||
      (isRare && !s.draw.chance(15)))
    return std::nullopt;

  SmallVector<std::string> options;
  // `copy-before-write` skips the analysis, and with bufferized function
  // boundaries a call then reads stray memory (llvm-project#186446). Every lit
  // test has a call and could hang, so the two options are never combined.
  std::string analysis = drawAnalysis(s.draw);
  if (!s.draw.chance(5) && analysis != "copy-before-write") {
    // Inferring a result's layout drops the last cast before the return, which
    // for an unranked tensor would change the rank of the result type.
    bool isRanked = llvm::none_of(ops, [](Operation *op) {
      return llvm::any_of(op->getOperandTypes(),
                          llvm::IsaPred<UnrankedTensorType>);
    });
    StringRef layout = isRanked && s.draw.chance(15)
                           ? s.draw.pick({"infer", "fully-dynamic"})
                           : "identity";
    options = {
        "bufferize-function-boundaries",
        formatv("function-boundary-type-conversion={0}-layout-map", layout)};
  }
  if (hasLoops)
    options.emplace_back("allow-return-allocs-from-loops");
  if (hasUnknownOps)
    options.emplace_back("allow-unknown-ops");
  options.push_back(analysis);
  options.append(someOf(
      s.draw,
      {"unknown-type-conversion=identity-layout-map", "buffer-alignment=0"},
      10));
  llvm::erase(options, "");
  return llvm::join(options, " ");
}

/// The script neither deallocates the new buffer nor uses `memref.alloca`,
/// because the function may return that buffer.
static StepText bufferizeToAllocation(StepContext &s) {
  Operation *op = pickOp<Operation *>(s, [](Operation *each) {
    auto structured = dyn_cast<LinalgOp>(each);
    return structured
               ? structured.hasPureTensorSemantics() && !structured->use_empty()
               : isa<tensor::PadOp, tensor::InsertOp, tensor::InsertSliceOp>(
                     each) &&
                     !mayHideStaticSize(each);
  });
  if (!op)
    return std::nullopt;
  StringRef copy = s.draw.pick(
      {"", "memcpy_op = \"memref.copy\"", "memcpy_op = \"linalg.copy\""});
  return matchOp(op) +
         "%buffer, %new = transform.structured.bufferize_to_allocation %op" +
         attributes({copy.str(),
                     s.draw.chance(50) ? "bufferize_destination_only" : ""}) +
         " : !transform.any_op\n";
}

static StepText promoteTensor(StepContext &s) {
  Operation *op = pickOp<Operation *>(s, [](Operation *each) {
    return each->getNumResults() == 1 && !each->use_empty() &&
           !isMask(each->getParentOp()) &&
           isa<RankedTensorType>(each->getResult(0).getType()) &&
           llvm::all_of(each->getUsers(),
                        llvm::IsaPred<bufferization::BufferizableOpInterface>);
  });
  if (!op)
    return std::nullopt;
  return matchOp(op) +
         "%value = transform.get_result %op[0] : (!transform.any_op) -> "
         "!transform.any_value\n"
         "%new = transform.structured.promote_tensor %value : "
         "!transform.any_value\n";
}

static StepText eliminateEmptyTensors(StepContext &s) {
  if (s.ops<LinalgOp>().empty() || !s.ops<bufferization::ToTensorOp>().empty())
    return std::nullopt;
  return matchOp(s.entry()) + "transform.structured.eliminate_empty_tensors "
                              "%op : !transform.any_op\n";
}

//===-- Structured ops on buffers -----------------------------------------===//

static StepText promote(StepContext &s) {
  auto subviewsOf = [](LinalgOp op) {
    Shape numbers;
    for (OpOperand &operand : op->getOpOperands())
      // Skip i1: the promoted buffer is a view of a byte buffer, which cannot
      // hold single bits.
      if (operand.get().getDefiningOp<memref::SubViewOp>() &&
          !getElementTypeOrSelf(operand.get()).isInteger(1))
        numbers.push_back(operand.getOperandNumber());
    return numbers;
  };
  LinalgOp op = pickStructured(s, [&](LinalgOp each) {
    return each.hasPureBufferSemantics() && !subviewsOf(each).empty();
  });
  if (!op)
    return std::nullopt;
  Shape operands = subviewsOf(op);
  if (s.draw.chance(50))
    operands = {s.draw.pick(operands)};
  SmallVector<std::string> flags =
      someOf(s.draw,
             {"use_original_subview_size", "use_alloca", "alignment = 32"}, 25);
  flags.push_back("operands_to_promote = " + formatIndices(operands));
  return structuredScript(op, "promote %op" + attributes(flags));
}

static StepText convertToLoops(StepContext &s) {
  auto op = pickOp<LinalgOp>(
      s, [](LinalgOp each) { return each.hasPureBufferSemantics(); });
  return op ? structuredScript(op, "convert_to_loops %op") : StepText();
}

static StepText copyToMemref(StepContext &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    if (!isa<linalg::CopyOp>(*each) || !each.hasPureBufferSemantics())
      return false;
    auto source = dyn_cast<MemRefType>(each->getOperand(0).getType());
    return source &&
           source.getElementType() == getElementTypeOrSelf(each->getOperand(1));
  });
  return op ? structuredScript(op, "linalg_copy_to_memref %op") : StepText();
}

static constexpr StepRule rules[] = {
    {"one-shot-bufferize", 110, "", oneShotBufferize},
    {"bufferize_to_allocation", 6, "linalg. tensor.pad tensor.insert",
     bufferizeToAllocation},
    {"promote_tensor", 3, "linalg. tensor.", promoteTensor},
    {"eliminate_empty_tensors", 8, "tensor.empty", eliminateEmptyTensors},
    {"promote_subviews", 25, "memref.subview", promote},
    {"convert_to_loops", 10, "linalg.", convertToLoops},
    {"linalg_copy_to_memref", 8, "linalg.copy", copyToMemref},
};

ArrayRef<StepRule> bufferizingRules() { return rules; }

} // namespace misfold
