//===- Blame.h - Which rewrite went wrong ---------------------------------===//
//
// Blame falls on the first step after which the IR is invalid or evaluates
// wrongly, and inside it on a pattern or a fold where there is one. Where some
// stages cannot be evaluated, it falls on the range of steps around them.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_BLAME_BLAME_H
#define MISFOLD_ORACLES_BLAME_BLAME_H

#include "oracles/judge/Judge.h"

namespace misfold {

/// Finds the culprit of the finding that judge() has just given, in this
/// process.
Judgement blame(const Setup &setup, const Case &testCase, Judgement judgement);

/// judge(), and then blame() for a finding.
Judgement judgeAndBlame(const Setup &setup, const Case &testCase);

/// The same in child processes, so that a crash or a timeout is a verdict too.
/// It also says whether a finding is upstream's. An error means that misfold's
/// own code died.
Expected<Judgement> diagnose(const Setup &setup, const Case &testCase);

/// diagnose(), where a timeout must recur at ten times the limit.
Expected<Judgement> diagnosePatiently(const Setup &setup, const Case &testCase);

} // namespace misfold

#endif // MISFOLD_ORACLES_BLAME_BLAME_H
