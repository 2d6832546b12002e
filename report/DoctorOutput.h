//===- DoctorOutput.h - What misfold doctor prints ------------------------===//

#ifndef MISFOLD_REPORT_DOCTOROUTPUT_H
#define MISFOLD_REPORT_DOCTOROUTPUT_H

#include "campaign/check/Doctor.h"

namespace misfold {

void print(raw_ostream &os, const Dependency &dependency);
void print(raw_ostream &os, const TargetHealth &target);

/// The output of `doctor --json`.
json::Value describe(ArrayRef<Dependency> dependencies,
                     ArrayRef<TargetHealth> targets);

} // namespace misfold

#endif // MISFOLD_REPORT_DOCTOROUTPUT_H
