//===- KnownBugs.cpp - The bugs that regression tests describe ------------===//

#include "campaign/triage/KnownBugs.h"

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

Features KnownBugs::featuresOf(const std::string &signature) const {
  auto found = accepted.find(signature);
  return found == accepted.end() ? Features() : found->second;
}

} // namespace misfold
