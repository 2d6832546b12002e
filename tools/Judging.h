//===- CheckSession.h - What check and reduce share
//----------------------------===//

#ifndef MISFOLD_TOOLS_JUDGING_H
#define MISFOLD_TOOLS_JUDGING_H

#include "campaign/check/ChunkCheck.h"
#include "tools/Options.h"

namespace misfold {

/// What JudgeOptions come to.
class CheckSession {
public:
  static Expected<CheckSession> create(const JudgeOptions &options);

  /// The user's compiler; or where that is the linked MLIR, which lacks a
  /// `--test-*` pass of `run`, the stock `mlir-opt`.
  Compiler &compilerFor(const RunLine &run);

  /// How one file is judged.
  struct FileSetup {
    Targets targets;
    std::vector<PassRun> runs;
    Selection selection;
    /// The user has named a target that runs code, or the targets are a
    /// project's. With no passes, it is then their lowering that is to be
    /// checked.
    bool testsLowering = false;
  };
  /// Unless the user has named targets, a file in another project's dialect is
  /// judged on that project's.
  Expected<FileSetup> setupFor(const CaseFile &file,
                               const Selection &selection);
  /// What judges the chunks of `run`. An error says why its passes cannot run.
  Expected<ChunkCheck> checkFor(const FileSetup &fileSetup, const PassRun &run);

private:
  Expected<Targets> select(const std::vector<std::string> &names);

  JudgeOptions options;
  std::map<std::vector<std::string>, Targets> selected;
  std::unique_ptr<Compiler> chosen, stock;
};

/// One function on one target, as `check` and `reduce` report it.
struct CheckResult {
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
std::vector<CheckResult> resultsOf(const CheckedCode &checked,
                                   const ChunkCheck &check, const PassRun &run);

/// As it passes between processes.
json::Value toJSON(const CheckResult &result);
bool fromJSON(const json::Value &value, CheckResult &result, json::Path path);

/// As `--json` prints it.
json::Object describe(const CheckResult &result);

/// "test.mlir:12: @function"
std::string placeOf(const CheckResult &result);

void print(raw_ostream &os, const CheckResult &result,
           bool namesPasses = false);

} // namespace misfold

#endif // MISFOLD_TOOLS_JUDGING_H
