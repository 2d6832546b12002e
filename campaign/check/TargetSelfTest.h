//===- TargetSelfTest.h - Showing that a target can see a fault -----------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_TARGETSELFTEST_H
#define MISFOLD_CAMPAIGN_CHECK_TARGETSELFTEST_H

#include "oracles/judge/Judge.h"

namespace misfold {

struct TargetSelfTest {
  /// A small program passes on it.
  bool works = false;
  /// With a fault planted in what it is given to compile, that one fails.
  bool seesFault = false;
  /// How it has failed, or else what has gone wrong.
  std::string reason;
};

TargetSelfTest selfTest(const Setup &setup);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_TARGETSELFTEST_H
