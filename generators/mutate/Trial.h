//===- Trial.h - Check that a seed or mutant is usable as a test ----------===//

#ifndef MISFOLD_GENERATORS_MUTATE_TRIAL_H
#define MISFOLD_GENERATORS_MUTATE_TRIAL_H

#include "ir/case/Case.h"
#include "oracles/evaluator/Machine.h"

namespace misfold {

/// Limits on the evaluator's steps for one input set. A mutant's limit is
/// higher than its seed's, so that mutations can add work.
inline constexpr int64_t maxSeedSteps = 20'000;
inline constexpr int64_t maxMutantSteps = 2 * maxSeedSteps;

/// Why a program cannot be used as a test.
struct Flaw {
  /// A short category, such as "undefined" or "too large". Rejected seeds are
  /// counted by it.
  std::string kind;
  std::string detail;
};

/// Evaluates a case's entry function on one input set, for at most `maxSteps`
/// steps, and records the first flaw and the values that were computed.
class Trial {
public:
  Trial(const Case &testCase, const Tensors &inputs, int64_t maxSteps);

  const std::optional<Flaw> &flaw() const { return firstFlaw; }
  /// Whether there is no flaw, and the outputs are known well enough to reveal
  /// a miscompile.
  bool isInformative() const { return hasInformation; }

  /// The last contents of an SSA value of the entry function; null if it was
  /// never computed.
  const Datum *find(Value value) const;

private:
  llvm::DenseMap<Value, Datum> values;
  std::optional<Flaw> firstFlaw;
  bool hasInformation = false;
};

} // namespace misfold

#endif // MISFOLD_GENERATORS_MUTATE_TRIAL_H
