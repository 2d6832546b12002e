//===- ShrinkHit.h - Shrinks a case while it keeps its signature ----------===//

#ifndef MISFOLD_CAMPAIGN_TRIAGE_SHRINKHIT_H
#define MISFOLD_CAMPAIGN_TRIAGE_SHRINKHIT_H

#include "campaign/triage/Triage.h"

namespace misfold {

/// What shrinking saw in the smaller cases that it tried, including those that
/// it rejected.
struct NearMisses {
  /// A candidate had the hit's verdict, and was blamed on a fold.
  bool inFold = false;
  /// A candidate had the hit's signature, and failed in stock MLIR too.
  bool upstream = false;
  /// The other failures of the hit's rewrite, on the candidates that were made
  /// from the smallest case so far.
  std::vector<Judgement> neighbours;
};

struct Shrunk {
  /// Each case that still failed, in order. The last is the result.
  std::vector<Case> history;
  bool isCutShort = false;
  /// A failing candidate had only known features, so this is no variant.
  bool isKnown = false;
  NearMisses misses;
};

/// The recipe of `testCase`, with its open steps chosen in a child process.
Recipe settle(const Setup &setup, const Case &testCase);

/// The judgement of `testCase`, if it fails in the same way as `hit`.
std::optional<Judgement> failsAlike(const Setup &setup, const Case &testCase,
                                    const Judgement &hit,
                                    NearMisses *misses = nullptr);

/// Blaming a wrong result inside a project's compiler takes several times as
/// long as judging it. So its candidates are only judged, and the history is
/// searched afterwards for the smallest case that is blamed alike.
bool isBlamedAfterShrinking(const Setup &setup, const Judgement &hit);

Shrunk shrinkHit(const Setup &setup, const Case &testCase, const Judgement &hit,
                 const TriageOptions &options);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_TRIAGE_SHRINKHIT_H
