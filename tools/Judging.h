//===- Judging.h - What check and reduce share ----------------------------===//

#ifndef MISFOLD_TOOLS_JUDGING_H
#define MISFOLD_TOOLS_JUDGING_H

#include "campaign/check/ChunkCheck.h"
#include "tools/Options.h"

namespace misfold {

/// What JudgeOptions come to.
class Judging {
public:
  static Expected<Judging> create(const JudgeOptions &options);

  /// The user's compiler; or where that is the linked MLIR, which lacks a
  /// `--test-*` pass of `run`, the stock `mlir-opt`.
  Compiler &compilerFor(const RunLine &run);

  /// How one file is judged.
  struct Course {
    Targets targets;
    std::vector<Run> runs;
    Selection selection;
    /// The user has named a target that runs code, or the targets are a
    /// project's. With no passes, it is then their lowering that is to be
    /// checked.
    bool testsLowering = false;
  };
  /// Unless the user has named targets, a file in another project's dialect is
  /// judged on that project's.
  Expected<Course> courseFor(const CaseFile &file, const Selection &selection);
  /// What judges the chunks of `run`. An error says why its passes cannot run.
  Expected<ChunkCheck> checkFor(const Course &course, const Run &run);

private:
  Expected<Targets> select(const std::vector<std::string> &names);

  JudgeOptions options;
  std::map<std::vector<std::string>, Targets> selected;
  std::unique_ptr<Compiler> chosen, stock;
};

/// One function on one target, as `check` and `reduce` report it.
struct Result {
  std::string file;
  int line = 0;
  /// Empty for a chunk that could not be read.
  std::string function;
  std::string passes, target, device;
  Judgement judgement;
  /// For a finding: its regression test, and how it differs from that.
  std::string knownAs, variant;
};

/// One for each target that has judged `checked`.
std::vector<Result> resultsOf(const Checked &checked, const ChunkCheck &check,
                              const Run &run);

/// As it passes between processes.
json::Value toJSON(const Result &result);
bool fromJSON(const json::Value &value, Result &result, json::Path path);

/// As `--json` prints it.
json::Object describe(const Result &result);

/// "test.mlir:12: @function"
std::string placeOf(const Result &result);

void print(raw_ostream &os, const Result &result, bool namesPasses = false);

} // namespace misfold

#endif // MISFOLD_TOOLS_JUDGING_H
