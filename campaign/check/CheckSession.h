//===- CheckSession.h - Chooses targets and passes for files --------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_CHECKSESSION_H
#define MISFOLD_CAMPAIGN_CHECK_CHECKSESSION_H

#include "campaign/JudgeOptions.h"
#include "campaign/check/ChunkCheck.h"

namespace misfold {

/// The compilers and targets that `check` and `reduce` use. Each is set up
/// once, when the first file needs it.
class CheckSession {
public:
  static Expected<CheckSession> create(const JudgeOptions &options);

  /// The user's compiler, or the stock `mlir-opt` where fallbackFor() says so.
  CompilerSet &compilerFor(const RunLine &run);

  /// How one file is judged.
  struct FileSetup {
    Targets targets;
    std::vector<PassRun> runs;
    Selection selection;
    /// The user has named a target that runs code, or the targets belong to
    /// another project. Their lowering is then under test even with no passes.
    bool testsLowering = false;
  };
  /// Unless the user has named targets, a file in another project's dialect is
  /// judged on that project's targets.
  Expected<FileSetup> setupFor(const CaseFile &file,
                               const Selection &selection);
  /// The checker for the chunks of `run`. An error says why its passes cannot
  /// run.
  Expected<ChunkCheck> checkFor(const FileSetup &fileSetup, const PassRun &run);

private:
  Expected<Targets> select(const std::vector<std::string> &names);

  JudgeOptions options;
  std::map<std::vector<std::string>, Targets> selected;
  std::unique_ptr<CompilerSet> chosen, stock;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_CHECKSESSION_H
