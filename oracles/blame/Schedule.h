//===- Schedule.h - Which op of a transform schedule went wrong -----------===//

#ifndef MISFOLD_ORACLES_BLAME_SCHEDULE_H
#define MISFOLD_ORACLES_BLAME_SCHEDULE_H

#include "oracles/judge/Judge.h"

namespace misfold {

/// Runs `step`, which interprets the schedule in `module`, on ever more of that
/// schedule. Returns the name of the op with which it first goes wrong, if the
/// schedule can be cut. `expectation` is as for Tracer.
std::string findTransformOp(const Setup &setup, const Step &step,
                            ModuleOp module, const Expectation *expectation);

} // namespace misfold

#endif // MISFOLD_ORACLES_BLAME_SCHEDULE_H
