//===- Export.cpp - Writes a finding as a test or a bug report ------------===//

#include "report/Export.h"

#include "backends/Targets.h"
#include "ir/case/Project.h"
#include "report/BugReport.h"
#include "support/io/Files.h"
#include "support/io/Installation.h"
#include "support/process/Subprocess.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace misfold {

namespace fs = llvm::sys::fs;

/// The finding's test, marked XFAIL unless the bug is fixed.
static std::string litTest(const Finding &finding) {
  std::string text = finding.test;
  size_t at = std::min(text.find("\n// REQUIRES:"), text.find("\n// RUN:"));
  if (finding.status != Status::Fixed && at != std::string::npos)
    text.insert(at, "\n// XFAIL: *");
  return text;
}

Expected<std::string> exportFinding(const Finding &finding,
                                    const ExportOptions &options,
                                    bool mayUseStdout) {
  if (finding.test.empty())
    return makeError(finding.id() + " is known, and its test is " +
                     finding.knownAs);

  std::string path = options.output;
  bool isMarkdown = options.isMarkdown || path.ends_with(".md");
  StringRef suffix = isMarkdown      ? ".md"
                     : options.isLit ? ""
                                     : upstreamSuffixOf(finding);
  if (path.empty())
    path = suffix.empty() ? "regressions/" : "-";
  if (path.ends_with('/') || fs::is_directory(path)) {
    if (auto code = fs::create_directories(path))
      return makeError(path + ": " + code.message());
    StringRef name = path.ends_with('/') ? "" : "/";
    path += name.str() + finding.fileName();
    if (!suffix.empty())
      path.replace(path.rfind('.'), std::string::npos, suffix);
  }
  if (!mayUseStdout && path == "-")
    return makeError("--json needs the output; see -o");

  Expected<std::string> text = isMarkdown
                                   ? bugReport(finding, options.newerBuilds)
                               : suffix.empty() ? litTest(finding)
                                                : finding.upstreamTest;
  if (!text)
    return harnessError(text.takeError());
  if (path != "-" && !options.isForced && fs::is_regular_file(path) &&
      llvm::expectedToOptional(readFile(path)) != *text)
    return makeError(path + " exists, and differs; see --force");
  if (Error error = writeFile(path, *text))
    return error;

  if (!isMarkdown && !suffix.empty())
    printNote(formatv("this is a test for {0}'s own suite; for one that makes "
                      "the bug known, see --lit",
                      projectOfTarget(finding.target)->fullName));
  if (std::string folder = llvm::sys::path::parent_path(path).str();
      !isMarkdown && suffix.empty() && !folder.empty() &&
      !llvm::sys::fs::equivalent(folder, shippedPath("regressions")))
    printNote("the bug is known to runs with " +
              shellCommand("--known=" + folder));
  return path;
}

} // namespace misfold
