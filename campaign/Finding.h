//===- Finding.h - One bucket of failures ---------------------------------===//

#ifndef MISFOLD_CAMPAIGN_FINDING_H
#define MISFOLD_CAMPAIGN_FINDING_H

#include "core/Judgement.h"

namespace misfold {

enum class Status : uint8_t {
  /// Not yet triaged by a person, however old.
  New,
  /// It was fixed, by its regression test or by a replay, and is back.
  Regressed,
  /// It has the signature of an open regression test.
  Known,
  /// A person has said that it is of no interest.
  Ignored,
  /// The IR has become undefined, but the compiled code still gives the right
  /// values.
  Latent,
  /// It did not recur in a fresh process, or with the stock tools.
  Flaky,
  /// It passed when it was replayed with the compiler that it was found with.
  Fixed,
};

StringRef nameOf(Status status);
std::optional<Status> parseStatus(StringRef name);

inline bool failsRun(Status status) { return status <= Status::Regressed; }

inline bool isSetAside(Status status) {
  return status == Status::Known || status == Status::Ignored;
}

inline constexpr const char *defaultWorkdir = "misfold-out";

/// The folder of a workdir that has the tests of its findings.
std::string testsFolder(StringRef workdir);

/// A failure, as small as it has been made. It stands for all those with its
/// signature, but for variants.
struct Finding {
  Judgement judgement;
  Status status = Status::New;
  std::string target, device;
  /// The sizes of the program, and of the one it was shrunk from.
  int ops = 0;
  int originalOps = 0;
  /// The lit test, which holds the program, its inputs and its recipe.
  std::string test;
  /// The same as a test of the kind that the target's project keeps, if that is
  /// no lit test.
  std::string upstreamTest;
  /// What falls short of a full confirmation; empty if nothing does.
  std::string caveat;
  /// What replaying the test gave at triage. Where a bug damages memory, this
  /// may differ from the signature of the hit.
  std::string testSignature;

  /// The features that set it apart from the known bugs of its signature, if it
  /// has a known signature: "unsigned-cast".
  std::string variant;
  /// The program, inputs and recipe alone, as the linked MLIR reads them.
  std::string reproducer;
  /// The test's RUN line, with the paths of the tools, and `%s` for the file.
  std::string command;
  /// What it was found with: Compiler::title(), and Toolchain::flags().
  std::string compiler, compilerFlags;
  /// The regression test that makes it known.
  std::string knownAs;
  /// Why it is ignored.
  std::string note;
  /// A replay has once found it fixed.
  bool wasFixed = false;

  /// The signature, and the variant if it is one.
  std::string key() const;
  /// Six hex digits that depend on the key alone.
  std::string id() const;
  /// "3f9a1c-fold-insert-pad-into-fill.mlir"
  std::string fileName() const;
  /// Where its test is: in `workdir`, or else among the regressions.
  std::string fileIn(StringRef workdir) const;
  /// Whether another hit could give no better test.
  bool isSettled() const { return !test.empty() && caveat.empty(); }
};

/// The program of `finding`, without the comments above it.
StringRef programOf(const Finding &finding);

/// How the name of a file with its `upstreamTest` ends; empty if it has none.
StringRef upstreamSuffixOf(const Finding &finding);

/// Its stock command, for its test at `path`.
std::string commandOf(const Finding &finding, StringRef path);

json::Value toJSON(const Finding &finding);
bool fromJSON(const json::Value &value, Finding &finding, json::Path path);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FINDING_H
