//===- LaneLoops.h - The fast path for structured ops -----------*- C++ -*-===//

#ifndef MISFOLD_ORACLES_EVALUATOR_LANES_LANELOOPS_H
#define MISFOLD_ORACLES_EVALUATOR_LANES_LANELOOPS_H

#include "oracles/evaluator/LoopNest.h"

namespace misfold {

/// Runs `nest` with many elements of its outputs side by side, and on several
/// threads if it is large. Returns false, having done nothing, if it needs the
/// naive path: it is small, its region has side effects, an indexing map is not
/// linear, or the order of its memory accesses may matter.
bool runOnLanes(Machine &m, const LoopNest &nest);

/// The steps that runOnLanes() charges for `points` iterations of `body`, over
/// `outputs` elements of each output.
int64_t stepsOnLanes(mlir::Block &body, double points, double outputs);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_LANES_LANELOOPS_H
