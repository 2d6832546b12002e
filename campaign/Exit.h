//===- Exit.h - The exit statuses of misfold's programs -------------------===//

#ifndef MISFOLD_CAMPAIGN_EXIT_H
#define MISFOLD_CAMPAIGN_EXIT_H

#include <cstdint>

namespace misfold {

enum class Exit : uint8_t {
  Success = 0,
  Finding = 1,
  BadInput = 2,
  /// misfold itself failed, or judged nothing.
  HarnessFailed = 3,
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_EXIT_H
