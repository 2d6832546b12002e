//===- InsideStep.h - Blame inside one step -------------------------------===//

#ifndef MISFOLD_ORACLES_BLAME_INSIDESTEP_H
#define MISFOLD_ORACLES_BLAME_INSIDESTEP_H

#include "oracles/judge/Judge.h"

namespace misfold {

/// Compiles `testCase` up to the step at index `step`, and traces that step to
/// find the guilty pattern, fold or transform op. The verdict is no finding if
/// the step does not go wrong. With no `expectation`, only a failure of the
/// compiler counts.
Judgement blameInsideStep(const Setup &setup, const Case &testCase, int step,
                          const Expectation *expectation);

/// The same for a step that is known to kill the process, as it did at `crash`.
/// `before` has come up to that step. If the process dies again, as expected,
/// its CrashContext names the culprit more exactly than it did before.
Judgement blameInsideCrash(const Setup &setup, const Case &testCase,
                           const Compilation &before, const Culprit &crash);

/// Names the pass inside the target's `codegen` step in which `compiled` has
/// gone wrong as `finding`. `compiled` has no steps left to run.
Judgement blameInsideCodegen(const Setup &setup, const Step &codegen,
                             const Case &compiled,
                             const Expectation &expectation, Judgement finding);

} // namespace misfold

#endif // MISFOLD_ORACLES_BLAME_INSIDESTEP_H
