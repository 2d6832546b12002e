//===- Trace.h - The run-time values of a case's entry function -----------===//

#ifndef MISFOLD_ORACLES_SHRINK_TRACE_H
#define MISFOLD_ORACLES_SHRINK_TRACE_H

#include "ir/case/Case.h"
#include "oracles/evaluator/Machine.h"

namespace misfold {

/// Evaluates the entry function and records the contents of each SSA value. A
/// value inside a loop has its contents from the last iteration. The trace is
/// empty unless the case has exactly one input set and the evaluation succeeds.
class Trace {
public:
  /// If `end` is an op in the entry function's first block, evaluation stops
  /// just before it.
  explicit Trace(const Case &testCase, Operation *end = nullptr);

  bool knows(Value value) const { return values.contains(value); }
  /// The contents of a value that knows() accepts. Elements with no exact
  /// value, such as poison, become zero.
  Tensor contents(Value value);
  /// The run-time shape of a tensor, memref or vector, if it was recorded.
  std::optional<Shape> sizes(Value value) const;
  /// The run-time value of an `index`, if it was recorded and is exact.
  std::optional<int64_t> index(Value value) const;

private:
  Machine machine{std::nullopt};
  llvm::DenseMap<Value, Datum> values;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_SHRINK_TRACE_H
