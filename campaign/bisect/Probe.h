//===- Probe.h - Whether one build has a bug or a slowdown ----------------===//

#ifndef MISFOLD_CAMPAIGN_BISECT_PROBE_H
#define MISFOLD_CAMPAIGN_BISECT_PROBE_H

#include "campaign/bench/BenchCompiler.h"

namespace misfold {

struct Observation {
  enum State : uint8_t { Absent, Present, Untestable } state = Untestable;
  /// What was seen, such as a verdict or a time; or why nothing was.
  std::string remark;
};

/// Tests builds for one bug or slowdown. Each build runs in a child process,
/// since a process cannot load two builds of a plugin.
class Probe {
public:
  virtual ~Probe() = default;
  /// The newest build comes first, and then earlier builds until one differs
  /// from it. After that, the builds between those two come in any order.
  virtual Observation observe(const Toolchain &build) = 0;
};

/// Replays `finding`, which must outlive the probe.
std::unique_ptr<Probe> makeFindingProbe(const Finding &finding,
                                        const Allowances &allowances);

/// Times the one kernel and recipe that `suite` selects.
std::unique_ptr<Probe> makeSlowdownProbe(const SuiteOptions &suite,
                                         double minEffect);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_BISECT_PROBE_H
