//===- Finding.h - One bucket of failures ---------------------------------===//

#ifndef MISFOLD_CAMPAIGN_TRIAGE_FINDING_H
#define MISFOLD_CAMPAIGN_TRIAGE_FINDING_H

#include "ir/verdict/Judgement.h"

namespace misfold {

enum class Status : uint8_t {
  /// Not yet triaged by a person, however old.
  New,
  /// It was fixed, by its regression test or by a replay, and is back.
  Regressed,
  /// A rewrite has made the IR undefined, though the code that the stock tools
  /// compile happens to give the right values.
  Latent,
  /// It recurs, but the stock tools do not bear it out, or cannot read its
  /// test. That is misfold's fault.
  Contradicted,
  /// It has the signature of an open regression test.
  Known,
  /// Stock MLIR fails in the same way, so it is not the user's bug.
  Upstream,
  /// A person has said that it is of no interest.
  Ignored,
  /// It did not recur in a fresh process.
  Flaky,
  /// It passed when it was replayed with the compiler that it was found with.
  Fixed,
};

/// Indexed by Status.
inline constexpr std::array<const char *, 9> statusNames = {
    "new",      "regressed", "latent", "contradicted", "known",
    "upstream", "ignored",   "flaky",  "fixed"};

inline StringRef nameOf(Status status) { return statusNames[size_t(status)]; }
std::optional<Status> parseStatus(StringRef name);

inline bool failsRun(Status status) { return status <= Status::Latent; }

/// Whether `judgement` says something of the user's passes. A bug of stock MLIR
/// in misfold's own lowering does not.
inline bool judgesPasses(const Judgement &judgement) {
  return isJudged(judgement.verdict) &&
         !(judgement.isUpstream && judgement.culprit.isInLowering);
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

  /// The key that it was first stored under, if that was another. Its id stays
  /// the same.
  std::string formerKey;

  /// The bucket, and the variant if it is one.
  std::string key() const;
  /// Six hex digits: a hash of the key that it was first stored under.
  std::string id() const;
  /// "3f9a1c-fold-insert-pad-into-fill.mlir"
  std::string fileName() const;
  /// Where its test is: in `workdir`, or else among the regressions.
  std::string fileIn(StringRef workdir) const;
  /// Whether it needs no test of its own, nor a reader's attention.
  bool isKnownOrIgnored() const {
    return status == Status::Ignored || !knownAs.empty();
  }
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

#endif // MISFOLD_CAMPAIGN_TRIAGE_FINDING_H
