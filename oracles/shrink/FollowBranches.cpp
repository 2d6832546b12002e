//===- FollowBranches.cpp - Make branches unconditional -------------------===//

#include "oracles/shrink/Reduction.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace misfold {

/// Merges each block whose only predecessor ends in `cf.br` into that
/// predecessor.
static void mergeBlocks(IRRewriter &rewriter, Region &region) {
  for (Block &block : llvm::make_early_inc_range(region)) {
    Block *before = block.getSinglePredecessor();
    auto jump = before ? dyn_cast<cf::BranchOp>(before->back()) : nullptr;
    if (!jump || before == &block)
      continue;
    SmallVector<Value> arguments(jump.getDestOperands());
    rewriter.eraseOp(jump);
    rewriter.mergeBlocks(&block, before, arguments);
  }
}

void followBranches(Reduction &r) {
  IRRewriter rewriter(r.testCase.module->getContext());
  bool isChanged = false;
  for (Operation *op : r.ops()) {
    if (!isa<cf::BranchOp, cf::CondBranchOp, cf::SwitchOp>(op))
      continue;
    std::optional<unsigned> chosen;
    for (unsigned i = 0; i < op->getNumSuccessors(); ++i)
      if (r.take())
        chosen = i;
    if (!chosen)
      continue;
    SuccessorOperands passed =
        cast<BranchOpInterface>(op).getSuccessorOperands(*chosen);
    rewriter.setInsertionPoint(op);
    rewriter.replaceOpWithNewOp<cf::BranchOp>(op, op->getSuccessor(*chosen),
                                              passed.getForwardedOperands());
    isChanged = true;
  }
  if (!isChanged)
    return;
  (void)eraseUnreachableBlocks(rewriter, (*r.testCase.module)->getRegions());
  r.testCase.module->walk(
      [&](Region *region) { mergeBlocks(rewriter, *region); });
  r.sweep();
}

} // namespace misfold
