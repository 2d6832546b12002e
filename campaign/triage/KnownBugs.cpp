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
  // What was fixed on its own is a bug of its own.
  if (finding.judgement.isUpstream || finding.wasFixed ||
      isFixed(finding.judgement.signature()))
    return nullptr;
  if (const KnownBug *bug = find(finding.testSignature);
      bug && finding.variant.empty())
    return bug;
  for (const Relative &relative : finding.relatives)
    if (const KnownBug *bug = find(relative.bucket, relative.features);
        bug && newFeatures(relative.features, bug->features).empty())
      return bug;
  // A variant has the complaint of the bug that it is a variant of. And a whole
  // pass can draw one complaint in too many ways.
  std::string complaint = complaintOf(finding.judgement);
  if (complaint.empty() || !finding.variant.empty() ||
      finding.judgement.culprit.pattern.empty())
    return nullptr;
  for (const KnownBug &bug : llvm::make_second_range(open))
    if (bug.complaint == complaint)
      return &bug;
  return nullptr;
}

Features KnownBugs::featuresOf(const std::string &signature) const {
  auto found = accepted.find(signature);
  return found == accepted.end() ? Features() : found->second;
}

} // namespace misfold
