//===- Workload.h - Inputs, expected results and cost of a benchmark ------===//

#ifndef MISFOLD_ORACLES_PERF_WORKLOAD_H
#define MISFOLD_ORACLES_PERF_WORKLOAD_H

#include "ir/case/Case.h"
#include "ir/verdict/Judgement.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace misfold {

class RowSample;

/// Checks that inputs can be generated for every argument of `function`. An
/// argument with dynamic sizes needs the attribute `misfold.sizes`, and
/// `misfold.below` may give an exclusive upper bound for its integers.
Error checkBenchmarkArguments(mlir::func::FuncOp function);

/// Generates a fixed input set for `function`, which must have passed
/// checkBenchmarkArguments(). Floats are multiples of 1/8 in [-1, 1], so that
/// sums are exact in any order.
Tensors benchmarkInputs(mlir::func::FuncOp function);

/// The results that the reference evaluator expects of a benchmark kernel, and
/// the work that the kernel does. If evaluating all of it would take too long,
/// only a sample of the result's rows is evaluated and checked.
class Workload {
public:
  /// `kernel` must have exactly one input set, and must outlive this object.
  Workload(const Case &kernel, const Profile &profile);

  /// Why the kernel's results cannot be checked, or nullopt if they can.
  const std::optional<Failure> &obstacle() const { return expected.failure; }

  Judgement judge(const Outcome &outcome) const;

  /// The float operations in the kernel's source, and the bytes of its results
  /// plus those of the argument elements that it reads.
  int64_t flops = 0, bytes = 0;

private:
  void evaluate(const Case &kernel, const Profile &profile,
                const RowSample *sample);

  Outcome expected;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_PERF_WORKLOAD_H
