//===- RegressionReplayQueue.cpp - Regression tests still to replay -------===//

#include "campaign/fuzz/RegressionReplayQueue.h"

#include "campaign/triage/Regressions.h"

namespace misfold {

/// Whether this run has the tools and the device that a regression test needs,
/// and so could hit its bug.
static bool canShow(const CaseHeader &header, const Plan &plan) {
  const TargetEntry *target = findTarget(header.target);
  if (target && !target->lack.empty() &&
      StringRef(header.requirements).contains(target->lack))
    return false;
  if (std::optional<Project> project = projectOfTarget(header.target);
      project && !plan.hasTargetOf(project))
    return false;
  return header.device.empty() ||
         llvm::any_of(plan.targets, [&](const TargetEntry *entry) {
           return header.device == entry->target.device();
         });
}

void RegressionReplayQueue::add(ArrayRef<CaseFile> tests, KnownBugs &known) {
  for (const CaseFile &test : tests) {
    if (!canShow(test.header, plan))
      continue;
    if (isFixed(test))
      known.addFixed(test.header.signature);
    else if (all.emplace(test.path, &test).second)
      waiting.push_back(&test);
  }
}

std::vector<std::string>
RegressionReplayQueue::take(function_ref<bool(const CaseFile &)> isWanted) {
  std::vector<std::string> paths;
  std::erase_if(waiting, [&](const CaseFile *test) {
    if (!isWanted(*test))
      return false;
    paths.push_back(test->path);
    return true;
  });
  return paths;
}

std::vector<std::string> RegressionReplayQueue::takeAll() {
  return take([](const CaseFile &) { return true; });
}

std::vector<std::string>
RegressionReplayQueue::takeFor(StringRef signature, const Culprit &culprit) {
  return take([&](const CaseFile &test) {
    StringRef recorded = test.header.signature;
    if (recorded.empty() || recorded == signature ||
        recorded == withoutPass(signature))
      return true;
    // An external tool names some patterns differently, and reports folds
    // without an op. So match on the verdict and the pass.
    return isForTool && !signature.empty() &&
           recorded.split(' ').first == signature.split(' ').first &&
           (recorded.starts_with(withoutPass(signature)) ||
            (!culprit.isInLowering && culprit.pass != "transform-interpreter" &&
             StringRef(test.header.passes).contains(culprit.pass)));
  });
}

std::vector<const CaseFile *>
RegressionReplayQueue::recording(StringRef signature) const {
  std::vector<const CaseFile *> tests;
  for (const CaseFile *test : llvm::make_second_range(all))
    if (test->header.signature == signature)
      tests.push_back(test);
  return tests;
}

} // namespace misfold
