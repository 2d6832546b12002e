//===- Reduction.cpp - Helpers that the shrink steps share ----------------===//

#include "oracles/shrink/Reduction.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace misfold {

/// Whether `op` is in the body of a named linalg op. That body is not printed,
/// so a change to it would be missing from the reproducer.
static bool isInUnprintedBody(Operation *op) {
  Operation *parent = op->getParentOp();
  return isa<linalg::LinalgOp>(parent) &&
         !isa<linalg::GenericOp, linalg::MapOp, linalg::ReduceOp>(parent);
}

bool isInSchedule(Operation *op) {
  return op->getName().getDialectNamespace() == "transform";
}

Operation *eraseResult(Operation *op, unsigned number) {
  BitVector dropped(op->getNumResults());
  return IRRewriter(op).eraseOpResults(op, dropped.set(number));
}

SmallVector<Operation *> exitsOf(FunctionOpInterface function) {
  SmallVector<Operation *> exits;
  for (Block &block : function.getFunctionBody())
    if (!block.empty() && block.back().hasTrait<OpTrait::ReturnLike>())
      exits.push_back(&block.back());
  return exits;
}

SmallVector<Operation *> Reduction::ops() const {
  SmallVector<Operation *> all;
  testCase.module.get().getBody()->walk([&](Operation *op) {
    if (!op->getParentOp()->hasTrait<OpTrait::SymbolTable>() &&
        !isInUnprintedBody(op))
      all.push_back(op);
  });
  return all;
}

SmallVector<Operation *> Reduction::unreachableSymbols() const {
  ModuleOp module = *testCase.module;
  llvm::SetVector<Operation *> reached;
  reached.insert(testCase.function());
  for (size_t i = 0; i < reached.size(); ++i)
    reached[i]->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](SymbolRefAttr name) {
        if (Operation *symbol = module.lookupSymbol(name.getRootReference()))
          reached.insert(symbol);
      });
    });
  SmallVector<Operation *> others;
  for (Operation &op : module.getOps())
    if (!reached.contains(&op))
      others.push_back(&op);
  return others;
}

void Reduction::updateSignature() const {
  FunctionOpInterface function = testCase.function();
  SmallVector<Operation *> exits = exitsOf(function);
  TypeRange results = exits.empty() ? TypeRange(function.getResultTypes())
                                    : TypeRange(exits.front()->getOperands());
  if (results.size() != function.getNumResults())
    function.removeResAttrsAttr();
  function.setType(FunctionType::get(function.getContext(),
                                     body().getArgumentTypes(), results));
}

static void updateLayout(memref::SubViewOp op) {
  if (!op.getSourceType().isStrided())
    return;
  MemRefType whole = memref::SubViewOp::inferResultType(
      op.getSourceType(), op.getStaticOffsets(), op.getStaticSizes(),
      op.getStaticStrides());
  if (computeRankReductionMask(whole.getShape(), op.getType().getShape()))
    op.getResult().setType(memref::SubViewOp::inferRankReducedResultType(
        op.getType().getShape(), op.getSourceType(), op.getStaticOffsets(),
        op.getStaticSizes(), op.getStaticStrides()));
}

void Reduction::updateTypes() const {
  for (Operation *op : ops()) {
    if (auto view = dyn_cast<memref::SubViewOp>(op))
      updateLayout(view);
    if (auto structured = dyn_cast<linalg::LinalgOp>(op))
      for (auto [result, init] :
           llvm::zip(op->getResults(), structured.getDpsInits()))
        result.setType(init.getType());
  }
  updateSignature();
}

void Reduction::eraseArgument(unsigned number) {
  (void)testCase.function().eraseArgument(number);
  for (Tensors &inputs : testCase.inputSets)
    inputs.erase(inputs.begin() + number);
}

llvm::DenseSet<Operation *> Reduction::findUnused() const {
  llvm::DenseSet<Operation *> unused(llvm::from_range, unreachableSymbols());
  for (Operation *op : ops())
    if (op->use_empty())
      unused.insert(op);
  return unused;
}

void Reduction::sweep() {
  for (bool erased = true; erased;) {
    erased = false;
    for (Operation *op : ops()) {
      if (op->getNumResults() > 0 && op->use_empty() &&
          !unusedBefore.contains(op) && !isInSchedule(op) &&
          !op->hasTrait<OpTrait::IsTerminator>()) {
        op->erase();
        erased = true;
      }
    }
  }
  for (Operation *symbol : unreachableSymbols())
    if (!unusedBefore.contains(symbol))
      symbol->erase();
}

} // namespace misfold
