//===- LaneOp.h - An elementwise op on columns of elements ------*- C++ -*-===//
//
// The evaluator's fast path works on lanes: one lane is one point of an op's
// iteration space, and a column holds the value of one SSA value in each lane.
// It gives exactly the results of the naive path, which is the definition.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_LANES_LANEOP_H
#define MISFOLD_ORACLES_EVALUATOR_LANES_LANEOP_H

#include "oracles/evaluator/Elementwise.h"
#include "oracles/evaluator/lanes/FloatKernels.h"

namespace misfold {

/// Work on lanes is counted in ticks. A tick is about what one lane of a vector
/// instruction costs.
inline constexpr int64_t ticksPerStep = 128;

/// The ticks that `op` takes for each lane.
int64_t ticksOf(Operation *op);

/// Applies an Elementwise to many lanes: with a FloatKernel if the op has one,
/// and otherwise lane by lane.
class LaneOp {
public:
  explicit LaneOp(const Elementwise &scalar);

  /// Whether the result is always the operand, so that run() is not needed.
  bool isIdentity() const;

  /// `columns` has the lanes of each operand, and may not overlap `results`.
  /// Charges the machine only for work beyond ticksOf().
  void run(ArrayRef<const Element *> columns,
           MutableArrayRef<Element> results) const;

private:
  Elementwise scalar;
  FloatKernel kernel = nullptr;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_LANES_LANEOP_H
