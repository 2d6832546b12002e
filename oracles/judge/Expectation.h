//===- Expectation.h - The expected outputs of a case ---------------------===//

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

  /// Also allows the float rounding in `more`. Evaluates the case again if that
  /// widens the profile.
  void allow(const Profile &more);

  /// Why there is nothing to compare, if no input set could be evaluated.
  const std::optional<Failure> &obstacle() const { return firstFailure; }

  /// The input sets that could be evaluated, and the expected outputs of each.
  ArrayRef<Tensors> inputSets() const { return inputs; }
  ArrayRef<Tensors> outputs() const { return expected; }

  /// About how many steps it would take to evaluate one input set in full.
  double fullSteps() const;

  /// Judges `outcomes`, which has one entry for each of inputSets().
  /// `rewritten` is the IR that they come from, if the evaluator can run that.
  Judgement compare(std::vector<Outcome> outcomes,
                    ModuleOp rewritten = nullptr) const;
  /// Judges a rewritten module by evaluating it, at each vscale if it or the
  /// original has scalable vectors.
  Judgement compare(ModuleOp rewritten) const;

  /// Whether `judgement`, from compare(), is of a rewritten program that is
  /// hundreds of times slower than the original, and not merely too large.
  bool isEndless(const Judgement &judgement) const;

  /// What compare() would say of the original itself, without evaluating it.
  Judgement judgeUnchanged() const;

  /// outputs(), without the elements that depend on a float that overflows or
  /// underflows, in the original program or in `rewritten`, which may be null.
  std::vector<Tensors> outputsWithoutOverflow(ModuleOp rewritten) const;

private:
  Judgement compareAtVscale(ModuleOp rewritten) const;
  Comparison weighOverflow(Comparison wrong, ArrayRef<Outcome> outcomes,
                           ModuleOp rewritten) const;

  const Case *source;
  Profile allowed;
  ModuleOp original;
  std::string entry;
  std::vector<Tensors> inputs, expected;
  /// For each of `inputs`, its index in Case::inputSets.
  std::vector<int> numbers;
  std::optional<Failure> firstFailure;
  /// The most steps that the original has taken on one input set.
  int64_t steps = 0;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_JUDGE_EXPECTATION_H
