//===- Trial.cpp - Check that a seed or mutant is usable as a test --------===//
//
// The evaluator runs the iterations of a parallel op in one fixed order, and
// trusts promises such as `restrict`. Generated programs are built so that the
// order does not matter and the promises hold. A mutant or a user's file may
// break those rules, and a correct pass that changes the result would then be
// reported as a miscompile. So such programs are rejected here.
//
//===----------------------------------------------------------------------===//

#include "generators/mutate/Trial.h"

#include "ir/case/Constants.h"
#include "ir/values/Compare.h"
#include "oracles/evaluator/Boundary.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

/// Whether two iterations of a parallel loop may write one element.
static bool hasParallelWrites(linalg::LinalgOp op) {
  SmallVector<unsigned> loops;
  op.getParallelDims(loops);
  for (OpOperand &init : op.getDpsInitsMutable()) {
    AffineMap map = op.getMatchingIndexingMap(&init);
    for (unsigned loop : loops)
      if (!map.getResultPosition(getAffineDimExpr(loop, op.getContext())))
        return true;
  }
  return false;
}

/// Whether an iteration reads more of `shared` than the slice that it writes.
static bool readsOtherSlices(BlockArgument shared) {
  auto isWritten = [&](tensor::ExtractSliceOp read) {
    return llvm::any_of(shared.getUsers(), [&](Operation *user) {
      auto setListEntry = dyn_cast<tensor::ParallelInsertSliceOp>(user);
      return setListEntry && setListEntry.isSameAs(read, std::equal_to<>());
    });
  };
  return llvm::any_of(shared.getUses(), [&](OpOperand &use) {
    if (auto read = dyn_cast<tensor::ExtractSliceOp>(use.getOwner()))
      return !isWritten(read);
    if (auto setListEntry =
            dyn_cast<tensor::ParallelInsertSliceOp>(use.getOwner()))
      return &use != &setListEntry.getDestMutable();
    return !isa<tensor::DimOp>(use.getOwner());
  });
}

static bool shareBuffer(const Machine &m, Value a, Value b) {
  return isa<BaseMemRefType>(a.getType()) && isa<BaseMemRefType>(b.getType()) &&
         std::get<1>(m.get(a))->buffer == std::get<1>(m.get(b))->buffer;
}

/// Whether an output buffer of `op` is also another of its operands, so that
/// the result may depend on the order of iterations. Updating each element in
/// place is allowed, since every order gives the same result.
static bool writesWhatItReads(const Machine &m, Operation *op) {
  if (isa<memref::CopyOp>(op))
    return shareBuffer(m, op->getOperand(0), op->getOperand(1));
  auto style = dyn_cast<DestinationStyleOpInterface>(op);
  if (!style)
    return false;
  auto loops = dyn_cast<linalg::LinalgOp>(op);
  auto isInPlace = [&](OpOperand &init, OpOperand &other) {
    return loops && loops.getNumReductionLoops() == 0 &&
           style.isDpsInput(&other) && init.get() == other.get() &&
           loops.getMatchingIndexingMap(&init) ==
               loops.getMatchingIndexingMap(&other);
  };
  for (OpOperand &init : style.getDpsInitsMutable())
    for (OpOperand &other : op->getOpOperands())
      if (&other != &init && shareBuffer(m, init.get(), other.get()) &&
          !isInPlace(init, other))
        return true;
  return false;
}

/// Why the evaluator's result for `op`, which `m` is about to run, may not be
/// the only correct one. Empty if there is no such reason.
static StringRef findAmbiguity(const Machine &m, Operation *op) {
  if (auto loops = dyn_cast<linalg::LinalgOp>(op);
      loops && hasParallelWrites(loops))
    return "iterations of a parallel loop may write the same output element";
  if (auto forall = dyn_cast<scf::ForallOp>(op);
      forall && llvm::any_of(forall.getRegionOutArgs(), readsOtherSlices))
    return "an iteration reads a slice that another iteration may write";
  if (writesWhatItReads(m, op))
    return "its operands share a buffer";
  if (op->hasAttr("restrict") || isa<memref::AssumeAlignmentOp>(op))
    return "the evaluator cannot check `restrict` or an assumed alignment";
  return "";
}

/// Whether `op` is a loop with an empty body that may run more than `maxTrips`
/// times. The step limit is checked before each op, so it would never stop such
/// a loop.
static bool isLongEmptyLoop(const Machine &m, Operation *op,
                            uint64_t maxTrips) {
  auto isEmptyBody = [](Region &region) {
    return llvm::hasSingleElement(region.front());
  };
  if (!isa<scf::ForOp, scf::WhileOp>(op) ||
      !llvm::all_of(op->getRegions(), isEmptyBody))
    return false;
  auto bound = [&](unsigned i) {
    return std::get<Element>(m.get(op->getOperand(i))).asUnsigned();
  };
  return isa<scf::WhileOp>(op) || bound(1) - bound(0) > maxTrips;
}

/// Runs `entry` and returns its outputs in the form that evaluateExpected()
/// does. It runs the body directly, because a call would discard the function's
/// SSA values, which Trial needs.
static Tensors runEntry(Machine &m, FunctionOpInterface entry,
                        const Tensors &inputs) {
  Data arguments;
  for (auto [type, input] : llvm::zip_equal(entry.getArgumentTypes(), inputs))
    arguments.push_back(toArgument(m, type, input));
  Data results = m.run(entry.getFunctionBody(), arguments);
  if (m.failed())
    return {};
  for (const auto &buffer : m.stackBuffers)
    buffer->isFreed = true;

  Tensors outputs = std::move(m.events);
  for (auto [type, result] : llvm::zip(entry.getResultTypes(), results))
    outputs.push_back(m.toTensor(type, result));
  for (auto [type, argument] : llvm::zip(entry.getArgumentTypes(), arguments))
    if (isa<BaseMemRefType>(type))
      outputs.push_back(m.toTensor(type, argument));
  return outputs;
}

Trial::Trial(const Case &testCase, const Tensors &inputs, int64_t maxSteps) {
  Machine m(Profile{.doubleRounding = true});
  bool isSlow = false;
  auto watch = [&](const Machine &, Operation *op) {
    if (!op->hasTrait<OpTrait::Elementwise>() && !firstFlaw)
      if (StringRef ambiguity = findAmbiguity(m, op); !ambiguity.empty())
        firstFlaw = {"open to several readings",
                     formatv("{0}: {1}", op->getName(), ambiguity)};
    isSlow |= m.now() > maxSteps || isLongEmptyLoop(m, op, maxSteps);
    if (firstFlaw || isSlow)
      m.fail(Verdict::Unsupported, "cut short");
  };
  m.opObserver = watch;
  Tensors outputs = runEntry(m, testCase.function(), inputs);
  if (firstFlaw)
    return;

  auto hasPoison = [](const Tensor &output) {
    return llvm::is_contained(output.elements, Element::poison());
  };
  if (isSlow || m.now() > maxSteps)
    firstFlaw = {"too large",
                 formatv("evaluation takes over {0:N} steps", maxSteps)};
  else if (m.failed())
    firstFlaw = {nameOf(m.failure()->verdict), m.failure()->reason};
  else if (llvm::any_of(outputs, hasPoison))
    firstFlaw = {nameOf(Verdict::Undefined), "an output is poison"};
  else
    values = m.activation().values;
  hasInformation =
      !firstFlaw && measureCheckStrength(outputs).isEnoughWithoutNaNs();
}

const Datum *Trial::find(Value value) const {
  auto entry = values.find(value);
  return entry == values.end() ? nullptr : &entry->second;
}

} // namespace misfold
