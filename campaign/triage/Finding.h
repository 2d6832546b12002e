//===- Finding.h - A reduced failure, and its status ----------------------===//

#ifndef MISFOLD_CAMPAIGN_TRIAGE_FINDING_H
#define MISFOLD_CAMPAIGN_TRIAGE_FINDING_H

#include "ir/verdict/Judgement.h"

namespace misfold {

enum class Status : uint8_t {
  /// No user has filed or ignored it yet, however old it is.
  New,
  /// It was recorded as fixed, by its regression test or by a replay, and fails
  /// again.
  Regressed,
  /// A rewrite has made the IR undefined, though the code that the stock tools
  /// compile happens to give the right values.
  Latent,
  /// It recurs in misfold, but its test does not fail with the stock tools, or
  /// they cannot parse the test. That is a bug in misfold.
  Contradicted,
  /// The build of `--baseline` fails in the same way, so it is an old bug.
  Preexisting,
  /// It has the signature of an open regression test.
  Known,
  /// Stock MLIR fails in the same way, so it is not the user's bug.
  Upstream,
  /// A user has set it aside with `misfold findings ignore`.
  Ignored,
  /// It did not recur in a fresh process.
  Flaky,
  /// It passed when it was replayed with the compiler that it was found with.
  Fixed,
};

/// Indexed by Status.
inline constexpr std::array<const char *, 10> statusNames = {
    "new",   "regressed", "latent",  "contradicted", "preexisting",
    "known", "upstream",  "ignored", "flaky",        "fixed"};

inline StringRef nameOf(Status status) { return statusNames[size_t(status)]; }
std::optional<Status> parseStatus(StringRef name);

inline bool failsRun(Status status) { return status <= Status::Latent; }

/// The status of a failure that another compiler shares, and so fails no run.
inline std::optional<Status> excuseOf(const Judgement &judgement) {
  if (judgement.isUpstream)
    return Status::Upstream;
  return judgement.isInBaseline ? std::optional(Status::Preexisting)
                                : std::nullopt;
}

/// Whether `judgement` is a verdict on the user's passes. A stock MLIR bug in
/// misfold's own lowering says nothing about them.
inline bool judgesPasses(const Judgement &judgement) {
  return isJudged(judgement.verdict) &&
         !(judgement.isUpstream && judgement.culprit.isInLowering);
}

inline constexpr const char *defaultWorkdir = "misfold-out";

/// The folder of a workdir that has the tests of its findings.
std::string testsFolder(StringRef workdir);

/// How a finding's case has failed in an experiment: with one part less, or
/// with blame looking inside its script.
struct Relative {
  /// Judgement::bucket()
  std::string bucket;
  Features features;

  bool operator==(const Relative &) const = default;
};

json::Value toJSON(const Relative &relative);
bool fromJSON(const json::Value &value, Relative &relative, json::Path path);

/// The smallest reproducer so far for one signature. It stands for all failures
/// with that signature, except for variants, which are findings of their own.
struct Finding {
  Judgement judgement;
  Status status = Status::New;
  std::string target, device;
  /// The sizes of the program, and of the one it was shrunk from.
  int ops = 0;
  int originalOps = 0;
  /// The lit test, which holds the program, its inputs and its recipe.
  std::string test;
  /// The test in the format of the target's project, if that format is not lit.
  std::string upstreamTest;
  /// Why the finding is not fully confirmed or reduced; empty if it is.
  std::string caveat;
  /// The signature that replaying the test gave during triage. If the bug
  /// corrupts memory, this may differ from the signature of the original
  /// failure.
  std::string testSignature;
  /// Other signatures of the same bug.
  std::vector<Relative> relatives;
  /// The id of an earlier finding that is the same bug. It is not stored, since
  /// it holds only while both fail a run; see groupSymptoms().
  std::string symptomOf;

  /// For a variant, such as "unsigned-cast": the features that it needs and
  /// that the known bugs with its signature do not.
  std::string variant;
  /// The program, inputs and recipe alone, as the linked MLIR reads them.
  std::string reproducer;
  /// The test's RUN line, with the paths of the tools, and `%s` for the file.
  std::string command;
  /// What it was found with: Compiler::title(), and Toolchain::flags().
  std::string compiler, compilerFlags;
  /// The `--baseline` of the run that found it, and the meanings that this
  /// build gave to the user's ops in `reproducer`, for UsersOps::pin().
  std::string baseline, meanings;
  /// The commits or builds that `bisect` has named.
  std::string introducedBy, fixedBy;
  /// The regression test that makes it known.
  std::string knownAs;
  /// Why it is ignored.
  std::string note;
  /// A replay has once found it fixed.
  bool wasFixed = false;

  /// The key under which an older store format kept it, if that differs. This
  /// keeps its id stable.
  std::string formerKey;

  /// Its identity in the store: Judgement::bucket(), followed by any variant.
  std::string key() const;
  /// Six hex digits: a hash of the key that it was first stored under.
  std::string id() const;
  /// "3f9a1c-fold-insert-pad-into-fill.mlir"
  std::string fileName() const;
  /// Where its test is: in `workdir`, or else among the regressions.
  std::string fileIn(StringRef workdir) const;
  /// Such a finding needs no test of its own, and is not shown in full.
  bool isKnownOrIgnored() const {
    return status == Status::Ignored || !knownAs.empty();
  }
  /// Whether it has a fully confirmed test, so that triaging another hit is
  /// pointless.
  bool isSettled() const { return !test.empty() && caveat.empty(); }
};

/// The program of `finding`, without the comments above it.
StringRef programOf(const Finding &finding);

/// The file suffix for the finding's `upstreamTest`; empty if it has none.
StringRef upstreamSuffixOf(const Finding &finding);

/// The command that runs the finding's test at `path` with the stock tools.
std::string commandOf(const Finding &finding, StringRef path);

json::Value toJSON(const Finding &finding);
bool fromJSON(const json::Value &value, Finding &finding, json::Path path);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_TRIAGE_FINDING_H
