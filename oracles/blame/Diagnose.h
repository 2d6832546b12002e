//===- Diagnose.h - Judging and blaming a case in child processes ---------===//

#ifndef MISFOLD_ORACLES_BLAME_DIAGNOSE_H
#define MISFOLD_ORACLES_BLAME_DIAGNOSE_H

#include "oracles/judge/Judge.h"

namespace misfold {

/// judgeAndBlame() in child processes, so that a crash or a timeout is a
/// verdict too. It also calls compareWithControls(). An error means that
/// misfold's own code has died.
Expected<Judgement> diagnose(const Setup &setup, const Case &testCase);

/// diagnose() with ten times the time limit, which a timeout must exceed before
/// it is reported.
Expected<Judgement> diagnosePatiently(const Setup &setup, const Case &testCase);

} // namespace misfold

#endif // MISFOLD_ORACLES_BLAME_DIAGNOSE_H
