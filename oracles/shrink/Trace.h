//===- Trace.h - What the values of a case's entry held -------------------===//

#ifndef MISFOLD_ORACLES_SHRINK_TRACE_H
#define MISFOLD_ORACLES_SHRINK_TRACE_H

#include "ir/case/Case.h"
#include "oracles/evaluator/Machine.h"

namespace misfold {

/// A run of the entry on the case's only input set. It knows nothing if there
/// is no such set, or the run fails. In a loop, a value is what it was last.
class Trace {
public:
  /// Stops short of `end`, if that is in the entry's first block.
  explicit Trace(const Case &testCase, Operation *end = nullptr);

  bool knows(Value value) const { return values.contains(value); }
  /// Elements that have no value become zero.
  Tensor contents(Value value);
  /// Of a shaped value.
  std::optional<Shape> sizes(Value value) const;
  std::optional<int64_t> index(Value value) const;

private:
  Machine machine{std::nullopt};
  llvm::DenseMap<Value, Datum> values;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_SHRINK_TRACE_H
