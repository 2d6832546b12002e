//===- Export.h - Writes a finding as a test or a bug report --------------===//

#ifndef MISFOLD_REPORT_EXPORT_H
#define MISFOLD_REPORT_EXPORT_H

#include "campaign/triage/Replay.h"

namespace misfold {

struct ExportOptions {
  /// A file, a folder, "-" for stdout, or empty for the default.
  std::string output;
  bool isMarkdown = false;
  /// Write a lit test even if the finding's project has its own test format.
  bool isLit = false;
  /// Overwrite a file with other contents.
  bool isForced = false;
  /// For a bug report: the finding's replays with the builds of `--newer`.
  std::vector<CompilerReplay> newerBuilds;
};

/// Returns the path that it has written. Unless it `mayUseStdout`, "-" is an
/// error.
Expected<std::string> exportFinding(const Finding &finding,
                                    const ExportOptions &options,
                                    bool mayUseStdout);

} // namespace misfold

#endif // MISFOLD_REPORT_EXPORT_H
