//===- Proof.h - Showing that a target can see a fault --------------------===//

#ifndef MISFOLD_CAMPAIGN_PROOF_H
#define MISFOLD_CAMPAIGN_PROOF_H

#include "oracles/judge/Judge.h"

namespace misfold {

struct Proof {
  /// A small program passes on it.
  bool works = false;
  /// With a fault planted in what it is given to compile, that one fails.
  bool seesFault = false;
  /// How it has failed, or else what has gone wrong.
  std::string reason;
};

Proof prove(const Setup &setup);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_PROOF_H
