//===- RunRecord.h - The stored counts of a fuzzing run -------------------===//

#ifndef MISFOLD_CAMPAIGN_STORE_RUNRECORD_H
#define MISFOLD_CAMPAIGN_STORE_RUNRECORD_H

#include "ir/MLIR.h"
#include "ir/verdict/Verdict.h"

#include <map>
#include <set>

namespace misfold {

struct VerdictCounts {
  std::array<int64_t, verdictNames.size()> counts{};

  int64_t &operator[](Verdict verdict) { return counts[size_t(verdict)]; }
  int64_t operator[](Verdict verdict) const { return counts[size_t(verdict)]; }
  int64_t total() const { return llvm::sum_of(counts); }
  int64_t judged() const;
  /// judged() as a fraction of total(); 0 if there are no cases.
  double judgedShare() const;
  void add(const VerdictCounts &other);
  /// "9 cases, 88.9% judged: 8 pass, 1 undefined"
  std::string str() const;
};

/// An object that maps each verdict's name to its count.
json::Value toJSON(const VerdictCounts &verdicts);
bool fromJSON(const json::Value &value, VerdictCounts &verdicts,
              json::Path path);

/// An object that maps each target's name to its verdict counts.
json::Value toJSON(const std::map<std::string, VerdictCounts> &targets);

struct PatternNames {
  /// `neverFired` has only canonicalization patterns, since no others can be
  /// listed in advance.
  std::set<std::string> fired, neverFired;
};

json::Value toJSON(const PatternNames &patterns);
bool fromJSON(const json::Value &value, PatternNames &patterns,
              json::Path path);

/// How well a run has tested the user's own passes and patterns.
struct Exercise {
  struct Counts {
    /// How often it ran; how often it changed the program; and how often the
    /// case was then judged. A pattern counts only if it fires, once for a
    /// case.
    int64_t ran = 0, changed = 0, judged = 0;

    /// For a pass with no judged case: "it never changed a program".
    const char *whyUntested() const {
      return changed == 0 ? "it never changed a program"
                          : "no program that it changed was judged";
    }
  };
  std::map<std::string, Counts> passes, patterns;

  void add(const Exercise &other);
};

json::Value toJSON(const Exercise &exercise);
bool fromJSON(const json::Value &value, Exercise &exercise, json::Path path);

struct RunRecord {
  std::string uuid;
  /// All runs of one nightly job, on any target or machine, share a batch. A
  /// run with no batch is read back as a batch of its own.
  std::string batch;
  /// "2/4", or empty.
  std::string shard;
  /// `--label`, such as the commit under test. It is read back for the batch.
  std::string label;
  uint64_t seed = 0;
  double seconds = 0;
  VerdictCounts verdicts;
  std::map<std::string, VerdictCounts> targets;
  PatternNames patterns;
  Exercise exercise;
  /// What went wrong in misfold itself.
  std::vector<std::string> failures;
  /// When its batch began. Set by the store, in ISO 8601.
  std::string started;

  /// Adds the counts of `other` to these.
  void add(const RunRecord &other);
};

/// Sums `runs` into one record for each batch. The runs of a batch must be
/// adjacent, as Store::runs() returns them.
std::vector<RunRecord> sumByBatch(ArrayRef<RunRecord> runs);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_STORE_RUNRECORD_H
