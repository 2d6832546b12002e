//===- Expectation.h - What a case must give ------------------------------===//

#ifndef MISFOLD_ORACLES_JUDGE_EXPECTATION_H
#define MISFOLD_ORACLES_JUDGE_EXPECTATION_H

#include "ir/case/Case.h"
#include "ir/values/Profile.h"
#include "ir/verdict/Judgement.h"

namespace misfold {

/// The evaluator's results for the input sets on which a case is well defined.
class Expectation {
public:
  /// `testCase` must outlive this.
  Expectation(const Case &testCase, const Profile &profile);

  /// Evaluates the case again if `more` allows what the profile so far does
  /// not.
  void allow(const Profile &more);

  /// Why there is nothing to compare, if no input set could be evaluated.
  const std::optional<Failure> &obstacle() const { return firstFailure; }

  /// The input sets to run, and what each must give.
  ArrayRef<Tensors> inputSets() const { return inputs; }
  ArrayRef<Tensors> outputs() const { return expected; }

  /// Judges one outcome for each of inputSets().
  Judgement compare(std::vector<Outcome> outcomes) const;
  /// Judges a rewritten module by evaluating it.
  Judgement compare(ModuleOp rewritten) const;

private:
  const Case *source;
  Profile allowed;
  ModuleOp original;
  std::string entry;
  std::vector<Tensors> inputs, expected;
  /// Where each set stands in the case.
  std::vector<int> numbers;
  std::optional<Failure> firstFailure;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_JUDGE_EXPECTATION_H
