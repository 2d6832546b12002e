//===- Finding.h - One bucket of failures ---------------------------------===//

#ifndef MISFOLD_CAMPAIGN_FINDING_H
#define MISFOLD_CAMPAIGN_FINDING_H

#include "core/Judgement.h"

namespace misfold {

enum class Status : uint8_t {
  /// Not yet triaged by a person, however old.
  New,
  /// Its regression test says that it was fixed.
  Regressed,
  /// It has the signature of an open regression test.
  Known,
  /// The IR has become undefined, but the compiled code still gives the right
  /// values.
  Latent,
  /// It did not recur in a fresh process, or with the stock tools.
  Flaky,
};

StringRef nameOf(Status status);
std::optional<Status> parseStatus(StringRef name);

inline bool failsRun(Status status) { return status <= Status::Regressed; }

/// A failure, as small as it has been made. It stands for all those with its
/// signature.
struct Finding {
  Judgement judgement;
  Status status = Status::New;
  std::string target, device;
  /// The sizes of the program, and of the one it was shrunk from.
  int ops = 0;
  int originalOps = 0;
  /// The lit test, which holds the program, its inputs and its recipe.
  std::string test;
  /// What falls short of a full confirmation; empty if nothing does.
  std::string caveat;
  /// What replaying the test gave at triage. Where a bug damages memory, this
  /// may differ from the signature of the hit. It is not stored.
  std::string testSignature;

  /// Six hex digits that depend on the signature alone.
  std::string id() const;
  /// "3f9a1c-fold-insert-pad-into-fill.mlir"
  std::string fileName() const;
  /// Whether another hit could give no better test.
  bool isSettled() const { return !test.empty() && caveat.empty(); }
};

json::Value toJSON(const Finding &finding);
bool fromJSON(const json::Value &value, Finding &finding, json::Path path);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FINDING_H
