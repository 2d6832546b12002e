//===- BisectOutput.h - What misfold bisect prints ------------------------===//

#ifndef MISFOLD_REPORT_BISECTOUTPUT_H
#define MISFOLD_REPORT_BISECTOUTPUT_H

#include "campaign/bisect/Bisect.h"

namespace misfold {

void print(raw_ostream &os, const BisectStep &step);
void print(raw_ostream &os, const BisectResult &result);
json::Value describe(const BisectResult &result);

} // namespace misfold

#endif // MISFOLD_REPORT_BISECTOUTPUT_H
