//===- KnownBugs.h - The bugs that regression tests describe --------------===//

#ifndef MISFOLD_CAMPAIGN_TRIAGE_KNOWNBUGS_H
#define MISFOLD_CAMPAIGN_TRIAGE_KNOWNBUGS_H

#include "campaign/triage/Finding.h"

#include "llvm/ADT/StringMap.h"

#include <map>

namespace misfold {

struct KnownBug {
  /// The path and the text of its test.
  std::string file, test;
  Features features;
  /// complaintOf() its test.
  std::string complaint;
};

/// The open and the fixed bugs, by Judgement::bucket().
class KnownBugs {
public:
  void addOpen(const std::string &signature, KnownBug bug);
  void addFixed(const BugSignature &signature) { fixed.insert(signature); }
  /// From now on, a failure with `signature` is no variant merely because it
  /// has `features`.
  void accept(const std::string &signature, const Features &features);

  bool isFixed(const BugSignature &signature) const {
    return llvm::any_of(fixed, [&](const BugSignature &recorded) {
      return signature.isRecordedAs(recorded);
    });
  }
  /// The open bug with the signature that has the most of `features`.
  const KnownBug *find(const std::string &signature,
                       const Features &features = {}) const;
  /// The open bug that has the signature and the complaint of `hit`, if that is
  /// a crash or invalid IR. For those the complaint tells bugs apart better
  /// than features do, and needs no shrinking.
  const KnownBug *findByComplaint(const Judgement &hit) const;
  /// The open bug of which `finding` is another symptom, if there is one.
  const KnownBug *explain(const Finding &finding) const;
  /// The features of all open bugs with the signature, and those that were
  /// accepted for it.
  Features featuresOf(const std::string &signature) const;
  /// A name for the signature of `hit` and the known bugs that it may be: those
  /// of which it has every feature.
  std::string groupOf(const Judgement &hit) const;

private:
  std::multimap<std::string, KnownBug> open;
  /// The features of each small case that has shown a signature.
  llvm::StringMap<std::set<Features>> accepted;
  std::set<BugSignature> fixed;
};

/// Those of `features` that are not `known`.
Features newFeatures(const Features &features, const Features &known);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_TRIAGE_KNOWNBUGS_H
