//===- Trial.h - Whether a program is fit to be a case --------------------===//

#ifndef MISFOLD_GENERATORS_MUTATE_TRIAL_H
#define MISFOLD_GENERATORS_MUTATE_TRIAL_H

#include "ir/case/Case.h"
#include "oracles/evaluator/Machine.h"

namespace misfold {

/// The evaluator's steps for one input set. A mutant has room to grow.
inline constexpr int64_t maxSeedSteps = 20'000;
inline constexpr int64_t maxMutantSteps = 2 * maxSeedSteps;

/// Why a program is not fit.
struct Flaw {
  /// One of a few phrases, to count them by: "undefined".
  std::string kind;
  std::string detail;
};

/// A run of a case's entry on one input set, which is cut short if it is slow.
class Trial {
public:
  Trial(const Case &testCase, const Tensors &inputs, int64_t maxSteps);

  const std::optional<Flaw> &flaw() const { return firstFlaw; }
  bool isInformative() const { return hasInformation; }

  /// What a value of the entry last held; null if it was never computed.
  const Datum *find(Value value) const;

private:
  llvm::DenseMap<Value, Datum> values;
  std::optional<Flaw> firstFlaw;
  bool hasInformation = false;
};

} // namespace misfold

#endif // MISFOLD_GENERATORS_MUTATE_TRIAL_H
