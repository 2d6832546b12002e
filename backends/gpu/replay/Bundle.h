//===- Bundle.h - Reading a bundle ----------------------------------------===//

#ifndef MISFOLD_BACKENDS_GPU_REPLAY_BUNDLE_H
#define MISFOLD_BACKENDS_GPU_REPLAY_BUNDLE_H

#include "backends/devices/Device.h"
#include "backends/gpu/SavedCase.h"
#include "ir/verdict/Verdict.h"
#include "support/LLVM.h"

#include <map>

namespace misfold::replay {

/// One line of verdicts.jsonl: how a case fared in the run that made the
/// bundle.
struct Record {
  uint64_t index = 0;
  /// False if the case never reached a device, and so has no file in cases/.
  bool isSaved = false;
  Verdict verdict = Verdict::Pass;
  std::string reason, signature;
  /// Comparison::symptom() of the failure on the device, before blame.
  std::string symptom;
};

/// The folder that `misfold fuzz --bundle` writes. docs/gpu.md has the format.
struct Bundle {
  std::string folder;
  uint64_t seed = 0;
  /// The device of the run that made the bundle: "cuda" or "emulated".
  std::string device;
  /// How many records there should be. Unset if that run did not finish.
  std::optional<uint64_t> caseCount;
  /// In order of index.
  std::vector<Record> records;
  /// That run's findings by signature, as `misfold fuzz --json` prints them.
  std::map<std::string, json::Object> findings;

  /// Whether `failure`, seen now on a device of this `kind`, is the finding
  /// that `record` already describes.
  bool explains(const Record &record, const Comparison &failure,
                DeviceKind kind) const;

  /// These three throw a FormatError that names the file and what is wrong.
  static Bundle read(const std::string &folder);
  /// read(), given the contents of bundle.json and verdicts.jsonl.
  static Bundle parse(const std::string &folder, StringRef manifest,
                      StringRef verdicts);
  SavedCase readCase(uint64_t index) const;
};

} // namespace misfold::replay

#endif // MISFOLD_BACKENDS_GPU_REPLAY_BUNDLE_H
