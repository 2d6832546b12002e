//===- Gate.h - A whole run of misfold gate -------------------------------===//

#ifndef MISFOLD_CAMPAIGN_GATE_GATE_H
#define MISFOLD_CAMPAIGN_GATE_GATE_H

#include "campaign/fuzz/Fuzz.h"
#include "campaign/gate/ChangedPasses.h"
#include "campaign/gate/Sources.h"

namespace misfold {

inline constexpr const char *defaultGateWorkdir = "misfold-gate";

struct GateOptions {
  /// Its `seconds` are for the whole run.
  FuzzOptions fuzz = {.seconds = 300, .workdir = defaultGateWorkdir};
  /// `--since`: the commit that the baseline was built from.
  std::string since;
};

struct GateResult {
  std::vector<ChangedPass> changedPasses;
  FuzzResult fuzz;
  /// One for each of the findings of `fuzz`. It is set only for those that fail
  /// the run.
  std::vector<std::optional<SourceLine>> sources;
  CommandStatus status;
};

/// Fuzzes mostly the passes that a change affects, until the first finding that
/// the baseline does not share. Calls `onChanges` before it starts to fuzz.
Expected<GateResult>
runGate(const GateOptions &options, FuzzListener &listener,
        function_ref<void(ArrayRef<ChangedPass>)> onChanges);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_GATE_GATE_H
