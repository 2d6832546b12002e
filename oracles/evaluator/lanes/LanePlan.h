//===- LanePlan.h - How a structured op is laid on lanes --------*- C++ -*-===//

#ifndef MISFOLD_ORACLES_EVALUATOR_LANES_LANEPLAN_H
#define MISFOLD_ORACLES_EVALUATOR_LANES_LANEPLAN_H

#include "oracles/evaluator/LoopNest.h"

#include <numeric>

namespace misfold {

/// The most lanes of a column, so that all columns fit the first-level cache.
inline constexpr int64_t maxColumnLanes = 256;

/// The position of an operand's element, as a linear function of the loops.
struct Addressing {
  /// Null for a scalar operand, and for one that the region ignores.
  const Elements *elements = nullptr;
  int64_t offset = 0;
  Shape strides;

  int64_t distanceOf(Indices point) const {
    return std::inner_product(point.begin(), point.end(), strides.begin(),
                              int64_t(0));
  }
};

/// Nothing unless `map` is linear, and stays inside `array` at every point of
/// `loops`. Otherwise the naive path is to report the access.
std::optional<Addressing> addressingOf(const Array &array, mlir::AffineMap map,
                                       Indices loops);

/// What all threads know about one run of a LoopNest. The outer loops are those
/// that index the outputs. Their points are independent, and are handed to
/// threads in blocks. The inner loops run in their order at each such point.
struct LanePlan {
  const LoopNest &nest;
  /// The indices that each loop takes as an outer loop; {0} for an inner loop.
  std::vector<Shape> outerIndices;
  /// The trip counts of the outer and of the inner loops, with 1 for the
  /// others.
  Shape outerSizes, innerSizes;
  /// For each operand, where it is read.
  SmallVector<Addressing> operands;
  /// The outer points in a block.
  int64_t blockSize = 0;
  /// Whether the lanes are the terms of the sums, which do not depend on each
  /// other. Otherwise they are the outer points of a block.
  bool runsAlongTerms = false;
  /// For each output, a new dense array, and where that is written.
  SmallVector<Array, 1> results;
  SmallVector<Addressing, 1> targets;
};

/// A plan without its `results` and `targets`; nothing if `nest` needs the
/// naive path.
std::optional<LanePlan> makePlan(Machine &m, const LoopNest &nest);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_LANES_LANEPLAN_H
