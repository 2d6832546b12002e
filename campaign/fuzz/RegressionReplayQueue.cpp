//===- RegressionReplayQueue.cpp - Regression tests still to replay -------===//

#include "campaign/fuzz/RegressionReplayQueue.h"

#include "campaign/triage/Regressions.h"
#include "campaign/triage/Symptoms.h"

namespace misfold {

/// Whether this run has the tools and the device that a regression test needs,
/// and so could hit its bug.
static bool canShow(const CaseHeader &header, const Plan &plan) {
  const TargetEntry *target = findTarget(header.target);
  if (target && !target->lack.empty() &&
      StringRef(header.requirements).contains(target->lack))
    return false;
  if (const Project *project = projectOfTarget(header.target);
      project && !plan.hasTargetOf(project))
    return false;
  return header.device.empty() ||
         llvm::any_of(plan.targets, [&](const TargetEntry *entry) {
           return header.device == entry->target.device();
         });
}

void RegressionReplayQueue::add(ArrayRef<CaseFile> tests, KnownBugs &known) {
  for (const CaseFile &test : tests) {
    if (!canShow(test.header, plan) || test.header.signature == noSignature)
      continue;
    if (isFixed(test))
      for (const BugSignature &signature : test.header.signatures())
        known.addFixed(signature);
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
RegressionReplayQueue::takeFor(const BugSignature &signature,
                               const Culprit &culprit) {
  return take([&](const CaseFile &test) {
    return llvm::any_of(
        test.header.signatures(), [&](const BugSignature &recorded) {
          if (recorded.empty() || signature.isRecordedAs(recorded))
            return true;
          // A compiler with coarser snapshots may blame another pattern, or a
          // fold with no op. But the verdict and the pass are the same.
          return !blamesExactly && signature.verdict == recorded.verdict &&
                 (signature.mayBeRecordedAs(recorded) ||
                  (!culprit.isInLowering &&
                   culprit.pass != "transform-interpreter" &&
                   StringRef(test.header.passes).contains(culprit.pass)));
        });
  });
}

std::vector<std::string>
RegressionReplayQueue::takeFor(const Finding &finding) {
  std::set<std::string> rewrites = {codeBehind(finding.judgement.signature())};
  for (const Relative &relative : finding.relatives)
    rewrites.insert(codeBehind(BugSignature::parse(relative.bucket)));
  return take([&](const CaseFile &test) {
    return llvm::any_of(test.header.signatures(),
                        [&](const BugSignature &recorded) {
                          return rewrites.contains(codeBehind(recorded));
                        });
  });
}

std::vector<const CaseFile *>
RegressionReplayQueue::recording(const BugSignature &signature) const {
  std::vector<const CaseFile *> tests;
  for (const CaseFile *test : llvm::make_second_range(all))
    if (llvm::is_contained(test->header.signatures(), signature))
      tests.push_back(test);
  return tests;
}

} // namespace misfold
