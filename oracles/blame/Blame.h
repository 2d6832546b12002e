//===- Blame.h - Which rewrite went wrong ---------------------------------===//
//
// Blame falls on the first step after which the IR is invalid or evaluates
// wrongly, and inside that step on a pattern or a fold where there is one. If
// the evaluator cannot follow the IR after some steps, blame falls on the range
// of steps around them.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_BLAME_BLAME_H
#define MISFOLD_ORACLES_BLAME_BLAME_H

#include "compiler/isolation/Worker.h"
#include "oracles/judge/Judge.h"

namespace misfold {

/// Finds the culprit of the finding that judge() has just returned. It runs the
/// compiler again in this process.
Judgement blame(const Setup &setup, const Case &testCase, Judgement judgement);

/// judge(), and then blame() if the verdict is a finding.
Judgement judgeAndBlame(const Setup &setup, const Case &testCase);

/// Blames the `death` of another process on `testCase`. A crash may be only the
/// consequence of an earlier wrong rewrite, which is then the culprit. If there
/// is none, this process is likely to die in the same way.
Judgement blameDeath(const Setup &setup, const Case &testCase,
                     const Death &death);

/// `judgement`, with the fields that follow from `testCase` alone filled in.
Judgement withCaseDetails(Judgement judgement, const Case &testCase);

} // namespace misfold

#endif // MISFOLD_ORACLES_BLAME_BLAME_H
