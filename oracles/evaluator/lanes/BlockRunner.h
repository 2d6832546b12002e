//===- BlockRunner.h - Runs part of a structured op on lanes ----*- C++ -*-===//

#ifndef MISFOLD_ORACLES_EVALUATOR_LANES_BLOCKRUNNER_H
#define MISFOLD_ORACLES_EVALUATOR_LANES_BLOCKRUNNER_H

#include "oracles/evaluator/lanes/LaneBody.h"
#include "oracles/evaluator/lanes/LanePlan.h"

namespace misfold {

/// Runs blocks of a LanePlan, on one thread.
class BlockRunner {
public:
  BlockRunner(Machine &m, const LanePlan &plan);

  /// Computes the elements of block `number`, and writes them to the results.
  void run(int64_t number);
  Machine &machine() { return body.machine; }

private:
  /// Where an operand's elements are, for a list of points.
  struct Positions {
    Shape all;
    /// The distance between them, if it is constant.
    std::optional<int64_t> spacing;

    void findSpacing();
    /// Copies the elements at `count` of the positions from `first` on, each
    /// moved by `distance`, to `column`.
    void read(const Elements &elements, size_t first, size_t count,
              int64_t distance, Element *column) const;
  };

  void locateBlock(int64_t firstPoint);
  void runAcrossOutputs(Indices innerPoint, int64_t iteration);
  void runAlongTerms(size_t first, size_t lanes);
  void finish();

  const LanePlan &plan;
  const LoopNest &nest;
  LaneBody body;
  /// The outer points in the current block, and the inner points at each.
  size_t numPoints = 0, numTerms;
  /// For each operand, at the block's outer points; and if the plan
  /// runsAlongTerms, the distances from there at the inner points.
  SmallVector<Positions> outer, inner;
  /// For each result, its positions at the block's outer points.
  SmallVector<Shape, 1> targets;
  /// For each output, its value so far at each outer point. A FloatReduction
  /// has a list at each: its initial value, and then the terms.
  SmallVector<std::vector<Element>, 1> states;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_LANES_BLOCKRUNNER_H
