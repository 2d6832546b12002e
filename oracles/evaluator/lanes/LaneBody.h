//===- LaneBody.h - A structured op's region, run on lanes ------*- C++ -*-===//

#ifndef MISFOLD_ORACLES_EVALUATOR_LANES_LANEBODY_H
#define MISFOLD_ORACLES_EVALUATOR_LANES_LANEBODY_H

#include "oracles/evaluator/LoopNest.h"
#include "oracles/evaluator/lanes/LaneOp.h"

#include <deque>

namespace misfold {

/// The region of a structured op, decoded once into a list of actions on
/// columns. It has a Machine of its own, so that each thread can run a
/// LaneBody.
class LaneBody {
public:
  /// Whether every op of the region can run on lanes: it must be free of side
  /// effects, regions and shaped results.
  static bool supports(mlir::Block &body);

  /// Takes the values that the region captures from `outer`.
  LaneBody(Machine &outer, const LoopNest &nest, size_t maxLanes);
  LaneBody(const LaneBody &) = delete;

  /// The column of a block argument, to be filled before run().
  Element *argument(unsigned number) { return arguments[number]; }
  /// The column of the index of `loop`, to be filled likewise. Null if the
  /// region does not ask for it.
  Element *loopIndex(unsigned loop) { return loopIndices[loop]; }

  void run(size_t lanes);

  /// After run(), what the region yields for `output`; or, if that output is a
  /// FloatReduction, its term.
  const Element *yielded(unsigned output) const { return results[output]; }

  Machine machine;

private:
  Element *newColumn();
  const Element *columnOf(Value value);
  const Element *addElementwise(mlir::OpResult result, bool isFused);
  void addLaneByLane(Operation *op);
  void add(Operation *op);

  Machine &outer;
  size_t maxLanes;
  std::deque<std::vector<Element>> storage;
  llvm::DenseMap<Value, const Element *> columns;
  SmallVector<Element *> arguments, loopIndices;
  SmallVector<const Element *, 1> results;
  std::vector<std::pair<Operation *, std::function<void(size_t)>>> actions;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_LANES_LANEBODY_H
