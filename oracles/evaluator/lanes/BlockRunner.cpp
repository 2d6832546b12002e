//===- BlockRunner.cpp - Runs part of a structured op on lanes ------------===//

#include "oracles/evaluator/lanes/BlockRunner.h"
#include "oracles/evaluator/lanes/Vectorized.h"
#include "oracles/evaluator/numerics/Combiner.h"

using namespace mlir;

namespace misfold {

void BlockRunner::Positions::findSpacing() {
  spacing = all.size() > 1 ? all[1] - all[0] : 0;
  for (size_t i = 2; i < all.size() && spacing; ++i)
    if (all[i] - all[i - 1] != *spacing)
      spacing.reset();
}

void BlockRunner::Positions::read(const Elements &elements, size_t first,
                                  size_t count, int64_t distance,
                                  Element *column) const {
  const int64_t *at = &all[first];
  const Element *dense = elements.pattern().data();
  if (elements.pattern().size() == 1 || spacing == 0)
    vectorized(
        [&, x = elements[*at + distance]] { std::fill_n(column, count, x); });
  else if (elements.repeats())
    for (size_t i = 0; i < count; ++i)
      column[i] = elements[at[i] + distance];
  else if (spacing == 1)
    std::copy_n(dense + *at + distance, count, column);
  else
    for (size_t i = 0; i < count; ++i)
      column[i] = dense[at[i] + distance];
}

/// The lanes that the columns of `plan` need.
static int64_t widthOf(const LanePlan &plan) {
  return plan.runsAlongTerms ? maxColumnLanes : plan.blockSize;
}

BlockRunner::BlockRunner(Machine &m, const LanePlan &plan)
    : plan(plan), nest(plan.nest), body(m, nest, widthOf(plan)),
      numTerms(numElements(plan.innerSizes)), outer(plan.operands.size()),
      inner(plan.operands.size()), targets(plan.targets.size()) {
  for (const std::optional<FloatReduction> &reduction : nest.reductions)
    states.emplace_back(plan.blockSize * (reduction ? numTerms + 1 : 1));
  for (auto [i, operand, distances] : llvm::enumerate(plan.operands, inner)) {
    if (Value value = nest.op->getOperand(i); !isa<ShapedType>(value.getType()))
      std::fill_n(body.argument(i), widthOf(plan), m.scalar(value));
    if (!plan.runsAlongTerms || !operand.elements)
      continue;
    forEachIndex(plan.innerSizes, [&](Indices point) {
      distances.all.push_back(operand.distanceOf(point));
    });
    distances.findSpacing();
  }
}

void BlockRunner::locateBlock(int64_t firstPoint) {
  numPoints =
      std::min(plan.blockSize, numElements(plan.outerSizes) - firstPoint);
  for (Positions &positions : outer)
    positions.all.clear();
  for (Shape &positions : targets)
    positions.clear();
  Shape counters = delinearize(firstPoint, plan.outerSizes), point = counters;
  // Take the points in runs along the last outer loop.
  size_t last = plan.outerSizes.size() - 1;
  while (last > 0 && plan.outerSizes[last] == 1)
    --last;
  for (size_t lane = 0; lane < numPoints;) {
    for (auto [loop, index] : llvm::enumerate(point))
      index = loop == last ? 0 : plan.outerIndices[loop][counters[loop]];
    auto run = ArrayRef(plan.outerIndices[last])
                   .drop_front(counters[last])
                   .take_front(numPoints - lane);
    auto append = [&](const Addressing &addressing, Shape &positions) {
      int64_t start = addressing.offset + addressing.distanceOf(point);
      for (int64_t index : run)
        positions.push_back(start + index * addressing.strides[last]);
    };
    for (auto [operand, positions] : llvm::zip_equal(plan.operands, outer))
      if (operand.elements)
        append(operand, positions.all);
    for (auto [target, positions] : llvm::zip_equal(plan.targets, targets))
      append(target, positions);
    for (size_t loop = 0; loop < point.size(); ++loop)
      if (Element *column = body.loopIndex(loop))
        for (auto [i, index] : llvm::enumerate(run))
          column[lane + i] = Element::index(loop == last ? index : point[loop]);
    lane += run.size();
    counters = delinearize(firstPoint + int64_t(lane), plan.outerSizes);
  }
  for (Positions &positions : outer)
    positions.findSpacing();
}

/// Runs one iteration of the inner loops, for all outer points of the block.
void BlockRunner::runAcrossOutputs(Indices innerPoint, int64_t iteration) {
  for (size_t i = 0; i < nest.numInputs; ++i)
    if (const Addressing &operand = plan.operands[i]; operand.elements)
      outer[i].read(*operand.elements, 0, numPoints,
                    operand.distanceOf(innerPoint), body.argument(i));
  for (auto [loop, size] : llvm::enumerate(plan.innerSizes))
    if (Element *column = body.loopIndex(loop); column && size > 1)
      std::fill_n(column, numPoints, Element::index(innerPoint[loop]));
  for (auto [i, state] : llvm::enumerate(states))
    if (!nest.reductions[i])
      std::copy_n(state.data(), numPoints, body.argument(nest.numInputs + i));

  body.run(numPoints);

  for (auto [i, state] : llvm::enumerate(states)) {
    if (!nest.reductions[i])
      std::copy_n(body.yielded(i), numPoints, state.data());
    else
      for (size_t lane = 0; lane < numPoints; ++lane)
        state[lane * (numTerms + 1) + 1 + iteration] = body.yielded(i)[lane];
  }
}

/// Computes `lanes` of the block's terms, counting through one list after the
/// other from `first`.
void BlockRunner::runAlongTerms(size_t first, size_t lanes) {
  auto forEachList = [&](auto visit) {
    for (size_t lane = 0, point = first / numTerms, term = first % numTerms;
         lane < lanes; ++point, term = 0) {
      size_t count = std::min(numTerms - term, lanes - lane);
      visit(lane, point, term, count);
      lane += count;
    }
  };
  forEachList([&](size_t lane, size_t point, size_t term, size_t count) {
    for (size_t i = 0; i < nest.numInputs; ++i)
      if (const Elements *elements = plan.operands[i].elements)
        inner[i].read(*elements, term, count, outer[i].all[point],
                      body.argument(i) + lane);
  });
  body.run(lanes);
  forEachList([&](size_t lane, size_t point, size_t term, size_t count) {
    for (auto [i, state] : llvm::enumerate(states))
      std::copy_n(body.yielded(i) + lane, count,
                  &state[point * (numTerms + 1) + 1 + term]);
  });
}

void BlockRunner::finish() {
  for (auto [reduction, state, result, at] :
       llvm::zip_equal(nest.reductions, states, plan.results, targets)) {
    // The elements are owned already, so the threads only write to them.
    std::vector<Element> &elements = result.buffer->elements.edit();
    std::optional<FloatReducer> bound;
    if (reduction)
      bound.emplace(machine(), reduction->combiner);
    for (size_t i = 0; i < numPoints; ++i)
      elements[at[i]] =
          bound ? (*bound)({&state[i * (numTerms + 1)], numTerms + 1})
                : state[i];
  }
}

void BlockRunner::run(int64_t number) {
  locateBlock(number * plan.blockSize);
  for (auto [i, state] : llvm::enumerate(states))
    if (const Elements *initial = plan.operands[nest.numInputs + i].elements)
      for (auto [point, position] :
           llvm::enumerate(outer[nest.numInputs + i].all))
        state[point * (nest.reductions[i] ? numTerms + 1 : 1)] =
            (*initial)[position];

  if (plan.runsAlongTerms) {
    for (size_t first = 0, all = numPoints * numTerms; first < all;
         first += maxColumnLanes)
      runAlongTerms(first, std::min<size_t>(maxColumnLanes, all - first));
  } else {
    int64_t iteration = 0;
    forEachIndex(plan.innerSizes, [&](Indices point) {
      if (!machine().failed())
        runAcrossOutputs(point, iteration++);
    });
  }
  finish();
}

} // namespace misfold
