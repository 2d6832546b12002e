//===- Bisect.cpp - Which pattern went wrong inside a tool ----------------===//

#include "oracles/blame/Bisect.h"

namespace misfold {

Judgement bisect(const Setup &setup, OptTool &tool, const Step &step,
                 ModuleOp module, const Expectation *expectation,
                 Judgement failure) {
  auto nested = llvm::expectedToOptional(setup.compiler.nest({step}));
  if (!nested || failure.verdict == Verdict::Timeout)
    return failure;
  // The IR is left in `after`.
  auto stopAt = [&](size_t attempts) {
    OwningOpRef<ModuleOp> copy = module.clone();
    if (std::optional<Failure> failed = tool.apply(*nested, *copy, attempts))
      return Judgement::of(*failed);
    Judgement judgement =
        expectation ? expectation->compare(*copy) : Judgement();
    if (setup.keepsIR)
      judgement.after = printProgram(*copy);
    return judgement;
  };

  OptTool::Log log = tool.log(nested->front(), module);
  if (log.attempts.empty() && !log.mayHaveFolded)
    return failure;
  Judgement right = stopAt(0), wrong = failure;
  if (isFinding(right.verdict) && log.mayHaveFolded) {
    failure.culprit = {.pattern = "fold"};
    failure.after = right.after;
  }
  // A conversion that is stopped halfway fails, whatever its patterns did.
  if (isFinding(right.verdict) || log.attempts.empty() || log.isConversion ||
      (right.verdict == Verdict::Unsupported && !log.mayHaveFolded))
    return failure;

  size_t low = 0, high = log.attempts.size();
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    Judgement judgement = stopAt(middle);
    bool isWrong = isFinding(judgement.verdict);
    (isWrong ? high : low) = middle;
    (isWrong ? wrong : right) = std::move(judgement);
  }
  // Later patterns are not to blame for what they make of IR that is wrong.
  if (failure.verdict == Verdict::InvalidIR &&
      wrong.verdict == Verdict::WrongResult)
    failure = wrong;
  failure.culprit = log.attempts[low];
  failure.before = right.after;
  failure.after = wrong.after;
  return failure;
}

} // namespace misfold
