//===- Regions.cpp - Unwrap loops and conditionals ------------------------===//

#include "oracles/shrink/Reduction.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace misfold {

/// The value of the block argument `argument` in the first iteration of the
/// loop `op`: an init operand or a lower bound. Null if no operand gives it.
static Value firstValue(Operation *op, BlockArgument argument) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop)
    return nullptr;
  for (auto [carried, init] :
       llvm::zip(loop.getRegionIterArgs(), loop.getInits()))
    if (carried == argument)
      return init;
  auto counters = loop.getLoopInductionVars();
  auto bounds = loop.getLoopLowerBounds();
  if (counters && bounds)
    for (auto [counter, bound] : llvm::zip(*counters, *bounds))
      if (counter == argument)
        return dyn_cast<Value>(bound);
  return nullptr;
}

static bool canUnwrap(Operation *op, Region &region) {
  if (!region.hasOneBlock() || !region.front().mightHaveTerminator())
    return false;
  ValueRange yielded = region.front().back().getOperands();
  return yielded.size() >= op->getNumResults() &&
         llvm::equal(yielded.take_back(op->getNumResults()).getTypes(),
                     op->getResultTypes()) &&
         llvm::all_of(region.getArguments(), [&](BlockArgument argument) {
           return argument.getType().isIndex() || firstValue(op, argument);
         });
}

/// Replaces an op with the contents of one of its regions, run once. An index
/// argument whose first value is unknown becomes 0.
void unwrapRegions(Reduction &r) {
  for (Operation *op : r.ops()) {
    if (isUncounted(op) || isa<linalg::LinalgOp>(op))
      continue;
    Block *chosen = nullptr;
    for (Region &region : op->getRegions())
      if (canUnwrap(op, region) && r.take())
        chosen = &region.front();
    if (!chosen)
      continue;

    IRRewriter rewriter(op);
    SmallVector<Value> arguments;
    for (BlockArgument argument : chosen->getArguments()) {
      Value first = firstValue(op, argument);
      arguments.push_back(
          first ? first
                : arith::ConstantIndexOp::create(rewriter, op->getLoc(), 0));
    }
    Operation *exit = &chosen->back();
    rewriter.inlineBlockBefore(chosen, op, arguments);
    op->replaceAllUsesWith(exit->getOperands().take_back(op->getNumResults()));
    exit->erase();
    op->erase();
  }
  r.sweep();
}

static std::optional<MutableOperandRange> initsOf(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return loop.getInitArgsMutable();
  if (auto loop = dyn_cast<affine::AffineForOp>(op))
    return loop.getInitsMutable();
  return std::nullopt;
}

/// Drops an unused result of a conditional, or an iter_arg of a loop. The uses
/// of an iter_arg and of its result get the init value instead.
void dropRegionResults(Reduction &r) {
  for (Operation *op : r.ops()) {
    if (!isa<scf::ForOp, scf::IfOp, scf::IndexSwitchOp, affine::AffineForOp,
             affine::AffineIfOp>(op))
      continue;
    for (unsigned i = op->getNumResults(); i-- > 0;) {
      std::optional<MutableOperandRange> inits = initsOf(op);
      if ((!inits && !op->getResult(i).use_empty()) || !r.take())
        continue;
      if (inits) {
        Region &body = op->getRegion(0);
        body.getArgument(i + 1).replaceAllUsesWith((*inits)[i].get());
        op->getResult(i).replaceAllUsesWith((*inits)[i].get());
        body.eraseArgument(i + 1);
        inits->erase(i);
      }
      for (Region &region : op->getRegions())
        region.front().getTerminator()->eraseOperand(i);
      op = eraseResult(op, i);
    }
  }
  r.sweep();
}

} // namespace misfold
