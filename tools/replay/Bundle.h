//===- Bundle.h - Reading a bundle ----------------------------------------===//

#ifndef MISFOLD_TOOLS_REPLAY_BUNDLE_H
#define MISFOLD_TOOLS_REPLAY_BUNDLE_H

#include "backends/devices/Device.h"
#include "ir/verdict/Verdict.h"

#include <nlohmann/json.hpp>

namespace misfold::replay {

/// What the run that made a bundle said of one case.
struct Record {
  uint64_t index = 0;
  /// False if it never came as far as a device, and so has no code.
  bool isSaved = false;
  Verdict verdict = Verdict::Pass;
  std::string reason, signature;
  /// As in Judgement.
  std::string symptom;
};

struct Bundle {
  std::string folder;
  uint64_t seed = 0;
  /// The device of that run.
  std::string device;
  /// How many there should be. Nothing if that run has not come to its end.
  std::optional<size_t> caseCount;
  /// In order of index.
  std::vector<Record> records;
  /// By signature, as in the JSON of `misfold fuzz`.
  std::map<std::string, nlohmann::json> findings;

  /// Whether `failure`, on a device of this kind, is `record` over again.
  bool explains(const Record &record, const Comparison &failure,
                DeviceKind kind) const;

  /// Throws an exception that names the file and what is wrong with it.
  static Bundle read(const std::string &folder);
  /// The same, from the contents of its manifest and its list of verdicts.
  static Bundle parse(const std::string &folder, const std::string &manifest,
                      const std::string &verdicts);
};

/// Throws as Bundle::read() does.
std::string readFile(const std::string &path);

} // namespace misfold::replay

#endif // MISFOLD_TOOLS_REPLAY_BUNDLE_H
