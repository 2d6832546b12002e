//===- Export.cpp - Writes a finding as a test or a bug report ------------===//

#include "report/Export.h"

#include "backends/Targets.h"
#include "ir/case/Project.h"
#include "report/Findings.h"
#include "support/io/Files.h"
#include "support/io/Installation.h"
#include "support/io/Markup.h"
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

static Expected<std::string> bugReport(const Finding &finding) {
  const Judgement &judgement = finding.judgement;
  const Culprit &culprit = judgement.culprit;
  Expected<std::string> diff = diffOf(judgement);
  if (!diff)
    return diff;
  StringRef symptom =
      judgement.verdict == Verdict::WrongResult ? "gives a wrong result"
      : judgement.verdict == Verdict::InvalidIR ? "creates invalid IR"
      : judgement.verdict == Verdict::Crash     ? "crashes"
                                                : "does not finish";
  std::string text;
  llvm::raw_string_ostream os(text);
  const Project *project = projectOfTarget(finding.target);
  os << "# [" << (project ? project->fullName : "mlir") << "] "
     << markdown::code(culprit.pass) << " " << symptom
     << (culprit.op.empty() ? "" : " on " + markdown::code(culprit.op))
     << "\n\n"
     << "With " << markdown::text(finding.compiler) << ", "
     << markdown::code(culprit.pass) << " " << symptom << " for this program";
  if (!culprit.pattern.empty())
    os << ". It goes wrong in " << markdown::code(culprit.pattern);
  os << ":\n\n" << markdown::block("mlir", programOf(finding)) << "\n";
  os << markdown::block("text", judgement.reason + "\n" + judgement.elements);
  if (!finding.caveat.empty())
    os << "\nNote: " << markdown::text(finding.caveat) << ".\n";
  if (!diff->empty())
    os << "\n## The rewrite\n\n" << markdown::block("diff", *diff);

  // Use the test's RUN lines, since Finding::command has this machine's paths.
  std::string command;
  for (StringRef line : llvm::split(finding.test, '\n'))
    if (line.consume_front("// RUN: "))
      command += line.str() + "\n";
  Finding named{.command = command};
  os << "\n## To reproduce\n\nSave the lit test below as `test.mlir`. "
        "This fails until the bug is fixed:\n\n"
     << markdown::block("sh", commandOf(named, "test.mlir"));
  if (StringRef(command).contains("%mlir_c_runner_utils"))
    os << "\n`%mlir_c_runner_utils` is the path of "
          "`libmlir_c_runner_utils.so`.\n";
  if (StringRef suffix = upstreamSuffixOf(finding); !suffix.empty())
    os << "\nAs a test for " << project->fullName << "'s own suite:\n\n"
       << markdown::block(suffix.drop_front(), finding.upstreamTest);
  os << "\n<details><summary>test.mlir</summary>\n\n"
     << markdown::block("mlir", finding.test) << "\n</details>\n\n"
     << "Found and reduced by misfold.\n";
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

  Expected<std::string> text = isMarkdown       ? bugReport(finding)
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
