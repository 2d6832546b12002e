//===- KnownBugs.cpp - The bugs that regression tests describe ------------===//

#include "campaign/triage/KnownBugs.h"

#include "campaign/triage/Symptoms.h"

#include "llvm/ADT/SetOperations.h"

namespace misfold {

Features newFeatures(const Features &features, const Features &known) {
  return llvm::set_difference(features, known);
}

void KnownBugs::addOpen(const std::string &signature, KnownBug bug) {
  accept(signature, bug.features);
  open.emplace(signature, std::move(bug));
}

void KnownBugs::accept(const std::string &signature, const Features &features) {
  llvm::set_union(accepted[signature], features);
}

const KnownBug *KnownBugs::find(const std::string &signature,
                                const Features &features) const {
  auto [first, last] = open.equal_range(signature);
  auto best = std::ranges::min_element(first, last, {}, [&](auto &entry) {
    const KnownBug &bug = entry.second;
    return std::pair(newFeatures(features, bug.features).size(), bug.file);
  });
  return best == last ? nullptr : &best->second;
}

const KnownBug *KnownBugs::explain(const Finding &finding) const {
  if (finding.judgement.isUpstream)
    return nullptr;
  if (const KnownBug *bug = find(finding.testSignature);
      bug && finding.variant.empty())
    return bug;
  for (const Relative &relative : finding.relatives)
    if (const KnownBug *bug = find(relative.bucket, relative.features);
        bug && newFeatures(relative.features, bug->features).empty())
      return bug;
  std::string complaint = complaintOf(finding.judgement);
  for (const KnownBug &bug : llvm::make_second_range(open))
    if (!complaint.empty() && bug.complaint == complaint)
      return &bug;
  return nullptr;
}

Features KnownBugs::featuresOf(const std::string &signature) const {
  auto found = accepted.find(signature);
  return found == accepted.end() ? Features() : found->second;
}

} // namespace misfold
