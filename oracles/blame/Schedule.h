//===- Schedule.h - Which op of a transform schedule went wrong -----------===//

#ifndef MISFOLD_ORACLES_BLAME_SCHEDULE_H
#define MISFOLD_ORACLES_BLAME_SCHEDULE_H

#include "oracles/judge/Judge.h"

namespace misfold {

/// `step` interprets the transform schedule in `module`, and goes wrong. This
/// runs ever longer prefixes of the schedule, and returns the name of the last
/// op of the first prefix that goes wrong. Empty if the schedule cannot be cut.
/// With no `expectation`, only a failure of the compiler counts.
std::string findTransformOp(const Setup &setup, const Step &step,
                            ModuleOp module, const Expectation *expectation);

} // namespace misfold

#endif // MISFOLD_ORACLES_BLAME_SCHEDULE_H
