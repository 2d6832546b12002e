//===- GateOutput.h - What misfold gate prints ----------------------------===//

#ifndef MISFOLD_REPORT_GATEOUTPUT_H
#define MISFOLD_REPORT_GATEOUTPUT_H

#include "campaign/gate/Gate.h"

namespace misfold {

void printChanges(raw_ostream &os, ArrayRef<ChangedPass> passes);

/// Prints each finding that fails the gate as a diagnostic on the source line
/// of its culprit. With `isForGitHub`, these are GitHub's workflow commands,
/// which become annotations of the pull request.
void printDiagnostics(raw_ostream &os, const GateResult &result,
                      bool isForGitHub);

json::Value describe(const GateResult &result);

} // namespace misfold

#endif // MISFOLD_REPORT_GATEOUTPUT_H
