//===- Assets.h - The files that every dashboard has ----------------------===//

#ifndef MISFOLD_REPORT_DASHBOARD_ASSETS_H
#define MISFOLD_REPORT_DASHBOARD_ASSETS_H

#include <span>
#include <string_view>

namespace misfold {

struct Asset {
  std::string_view name, text;
};

/// The files in assets/, and the JavaScript libraries that they use. The build
/// embeds them in the binary.
std::span<const Asset> assets();

} // namespace misfold

#endif // MISFOLD_REPORT_DASHBOARD_ASSETS_H
