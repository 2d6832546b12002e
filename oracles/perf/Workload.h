//===- Workload.h - A kernel's inputs, results and work -------------------===//

#ifndef MISFOLD_ORACLES_PERF_WORKLOAD_H
#define MISFOLD_ORACLES_PERF_WORKLOAD_H

#include "ir/case/Case.h"
#include "ir/verdict/Judgement.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace misfold {

class RowSample;

/// An argument's `misfold.sizes` gives its dynamic sizes, and `misfold.below`
/// bounds its integers. An error says what is missing or wrong.
Error checkBenchmarkArguments(mlir::func::FuncOp function);

/// For a function that has passed that check, one set of small values on which
/// sums are exact.
Tensors benchmarkInputs(mlir::func::FuncOp function);

/// What the evaluator says of a kernel: of all of it, or if that is too much
/// work, of a sample of its rows.
class Workload {
public:
  /// `kernel` has one input set, and must outlive this.
  Workload(const Case &kernel, const Profile &profile);

  /// Why no result could be told right from wrong, if so.
  const std::optional<Failure> &obstacle() const { return expected.failure; }

  Judgement judge(const Outcome &outcome) const;

  /// The ops on floats that its text asks for; and the bytes of its results,
  /// and of as much of its arguments as it reads.
  int64_t flops = 0, bytes = 0;

private:
  void evaluate(const Case &kernel, const Profile &profile,
                const RowSample *sample);

  Outcome expected;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_PERF_WORKLOAD_H
