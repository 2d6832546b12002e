//===- StepEstimate.h - What a function will cost, before it runs ---------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_STEPESTIMATE_H
#define MISFOLD_ORACLES_EVALUATOR_STEPESTIMATE_H

#include "oracles/evaluator/RowSample.h"

namespace misfold {

/// The steps for the softmax `op` of an array of `sizes`. `sample` may be null.
int64_t stepsOfSoftmax(Operation *op, Indices sizes, const RowSample *sample);

/// A lower bound on the steps of `entry` and the functions that it calls, from
/// their structured, softmax and attention ops that have static sizes and are
/// in no loop or branch. `sample` may be null.
int64_t estimateSteps(mlir::func::FuncOp entry, const RowSample *sample);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_STEPESTIMATE_H
