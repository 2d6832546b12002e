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
  accepted[signature].insert(features);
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

const KnownBug *KnownBugs::findByComplaint(const Judgement &hit) const {
  // The test may be of another rewrite, and have this signature as a symptom.
  auto wordsOf = [](StringRef complaint) {
    return complaint.split(": ").second;
  };
  std::string complaint = complaintOf(hit);
  if (wordsOf(complaint).empty() || hit.verdict == Verdict::WrongResult)
    return nullptr;
  // A whole pass can draw one of the verifier's complaints in too many ways.
  if (hit.verdict == Verdict::InvalidIR && hit.culprit.pattern.empty() &&
      hit.culprit.op.empty())
    return nullptr;
  auto [first, last] = open.equal_range(hit.bucket());
  for (const auto &[signature, bug] : llvm::make_range(first, last))
    if (wordsOf(bug.complaint) == wordsOf(complaint))
      return &bug;
  return nullptr;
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
  if (const KnownBug *bug = findByComplaint(finding.judgement))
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
  Features all;
  for (const Features &features : accepted.lookup(signature))
    llvm::set_union(all, features);
  return all;
}

std::string KnownBugs::groupOf(const Judgement &hit) const {
  Features explained;
  for (const Features &features : accepted.lookup(hit.bucket()))
    if (llvm::set_is_subset(features, hit.features))
      llvm::set_union(explained, features);
  return hit.bucket() + ": " + llvm::join(explained, " ");
}

} // namespace misfold
