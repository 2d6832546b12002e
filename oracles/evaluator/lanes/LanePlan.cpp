//===- LanePlan.cpp - How a structured op is laid on lanes ----------------===//

#include "oracles/evaluator/lanes/LanePlan.h"
#include "oracles/evaluator/RowSample.h"
#include "oracles/evaluator/dialects/Affine.h"
#include "oracles/evaluator/lanes/LaneBody.h"

using namespace mlir;

namespace misfold {

/// The terms that a block collects for its float reductions, as far as
/// possible.
static constexpr int64_t maxBlockTerms = 1024;

std::optional<Addressing> addressingOf(const Array &array, AffineMap map,
                                       Indices loops) {
  bool isLinear = map.getNumSymbols() == 0;
  for (AffineExpr result : map.getResults())
    result.walk([&](AffineExpr expr) {
      isLinear &=
          !isa<AffineBinaryOpExpr>(expr) ||
          expr.getKind() == AffineExprKind::Add ||
          (expr.getKind() == AffineExprKind::Mul && expr.isPureAffine());
    });
  if (!isLinear || map.getNumResults() != array.rank() || !array.isAccessible())
    return std::nullopt;

  Machine scratch(std::nullopt);
  Shape point(loops.size());
  SmallVector<int64_t> origin = applyMap(scratch, map, point);
  SmallVector<__int128> least(origin.begin(), origin.end()), most = least;
  Addressing addressing{&array.buffer->elements, array.offset, point};
  for (auto [loop, trips] : llvm::enumerate(loops)) {
    point[loop] = 1;
    for (auto [d, index] : llvm::enumerate(applyMap(scratch, map, point))) {
      __int128 step = trips > 1 ? __int128(index) - origin[d] : 0;
      (step < 0 ? least : most)[d] += step * (trips - 1);
      addressing.strides[loop] += uint64_t(step) * array.strides[d];
    }
    point[loop] = 0;
  }
  for (size_t d = 0; d < array.rank(); ++d) {
    if (scratch.failed() || least[d] < 0 || most[d] >= array.sizes[d])
      return std::nullopt;
    addressing.offset += origin[d] * array.strides[d];
  }
  return addressing;
}

/// Whether the op's reads and writes of memory can go in any order.
static bool hasIndependentAccesses(Machine &m, const LoopNest &nest) {
  auto isBuffer = [](Value x) { return isa<BaseMemRefType>(x.getType()); };
  for (OpOperand &operand : nest.op->getOpOperands()) {
    if (!isBuffer(operand.get()))
      continue;
    const Array &array = m.array(operand.get());
    auto isAlias = [&](OpOperand &other) {
      return &other != &operand && isBuffer(other.get()) &&
             m.array(other.get()).buffer == array.buffer;
    };
    if (m.mayRace(array) || (operand.getOperandNumber() >= nest.numInputs &&
                             (array.mayRepeatElements() ||
                              llvm::any_of(nest.op->getOpOperands(), isAlias))))
      return false;
  }
  return true;
}

std::optional<LanePlan> makePlan(Machine &m, const LoopNest &nest) {
  ArrayRef<AffineMap> outputMaps = nest.maps.drop_front(nest.numInputs);
  if (outputMaps.empty() || nest.sizes.empty() ||
      !LaneBody::supports(nest.body()) ||
      !llvm::all_of(outputMaps,
                    [](AffineMap map) { return map.isProjectedPermutation(); }))
    return std::nullopt;

  LanePlan plan{nest};
  for (auto [operand, map, argument] : llvm::zip_equal(
           nest.op->getOperands(), nest.maps, nest.body().getArguments())) {
    std::optional<Addressing> addressing =
        isa<ShapedType>(operand.getType())
            ? addressingOf(m.array(operand), map, nest.sizes)
            : Addressing();
    if (!addressing)
      return std::nullopt;
    plan.operands.push_back(argument.use_empty() ? Addressing() : *addressing);
  }
  for (auto [loop, size] : llvm::enumerate(nest.sizes)) {
    auto isIndexed = [&](AffineMap map) { return map.isFunctionOfDim(loop); };
    bool isOuter = isIndexed(outputMaps.front());
    if (!llvm::all_equal(llvm::map_range(outputMaps, isIndexed)))
      return std::nullopt;
    plan.outerIndices.push_back(nest.sparseLoops && (*nest.sparseLoops)[loop]
                                    ? m.sample->rows(size)
                                    : indicesBelow(isOuter ? size : 1));
    plan.outerSizes.push_back(std::ssize(plan.outerIndices.back()));
    plan.innerSizes.push_back(isOuter ? 1 : size);
  }
  auto isReduction = [](const auto &x) { return x.has_value(); };
  int64_t terms = numElements(plan.innerSizes);
  plan.runsAlongTerms = terms >= 16 &&
                        llvm::all_of(nest.reductions, isReduction) &&
                        nest.body().getOps<linalg::IndexOp>().empty();
  plan.blockSize = std::min(
      numElements(plan.outerSizes),
      llvm::any_of(nest.reductions, isReduction)
          ? std::clamp<int64_t>(maxBlockTerms / terms,
                                plan.runsAlongTerms ? 1 : 16, maxColumnLanes)
          : maxColumnLanes);
  if (!hasIndependentAccesses(m, nest))
    return std::nullopt;
  return plan;
}

} // namespace misfold
