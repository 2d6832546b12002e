//===- Dashboard.h - Writes the dashboard as static files -----------------===//

#ifndef MISFOLD_REPORT_DASHBOARD_DASHBOARD_H
#define MISFOLD_REPORT_DASHBOARD_DASHBOARD_H

#include "support/LLVM.h"

namespace misfold {

/// Writes the dashboard of `workdir` into `folder`: `index.html`, and the files
/// that it loads. Other files in `folder` are left alone.
Error writeDashboard(StringRef workdir, StringRef folder);

} // namespace misfold

#endif // MISFOLD_REPORT_DASHBOARD_DASHBOARD_H
