//===- TargetSelfTest.h - Checks that a target detects a fault ------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_TARGETSELFTEST_H
#define MISFOLD_CAMPAIGN_CHECK_TARGETSELFTEST_H

#include "oracles/judge/Judge.h"

namespace misfold {

struct TargetSelfTest {
  /// A small, correct program passes on the target.
  bool works = false;
  /// The target reports a failure when it is given a wrong version of the
  /// program.
  bool seesFault = false;
  /// The verdict on the wrong version, or else why the correct one did not
  /// pass.
  std::string reason;
};

TargetSelfTest selfTest(const Setup &setup);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_TARGETSELFTEST_H
