//===- BugReport.h - A finding as an issue for a project's tracker --------===//

#ifndef MISFOLD_REPORT_BUGREPORT_H
#define MISFOLD_REPORT_BUGREPORT_H

#include "campaign/triage/Replay.h"

namespace misfold {

/// The report, in Markdown. Each of `newerBuilds` has replayed just `finding`.
Expected<std::string> bugReport(const Finding &finding,
                                ArrayRef<CompilerReplay> newerBuilds);

} // namespace misfold

#endif // MISFOLD_REPORT_BUGREPORT_H
