//===- Dashboard.h - The report as static files ---------------------------===//

#ifndef MISFOLD_REPORT_DASHBOARD_DASHBOARD_H
#define MISFOLD_REPORT_DASHBOARD_DASHBOARD_H

#include "campaign/store/Store.h"

namespace misfold {

/// Writes `index.html`, and what that loads, into `folder`. Other files there
/// are left alone.
Error writeDashboard(Store &store, StringRef folder);

} // namespace misfold

#endif // MISFOLD_REPORT_DASHBOARD_DASHBOARD_H
