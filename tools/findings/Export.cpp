//===- Export.cpp - misfold findings export -------------------------------===//

#include "support/io/Files.h"
#include "support/io/Markup.h"
#include "tools/findings/Workdir.h"

#include "support/io/Installation.h"
#include "support/io/Terminal.h"
#include "support/process/Subprocess.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;

namespace misfold {

/// The test of an open bug is expected to fail.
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
  std::optional<Project> project = projectOfTarget(finding.target);
  os << "# [" << (project ? fullNameOf(*project) : "mlir") << "] "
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

  // Its RUN line has the names of the tools, and no path of this machine.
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
    os << "\nAs a test for " << fullNameOf(*project) << "'s own suite:\n\n"
       << markdown::block(suffix.drop_front(), finding.upstreamTest);
  os << "\n<details><summary>test.mlir</summary>\n\n"
     << markdown::block("mlir", finding.test) << "\n</details>\n\n"
     << "Found and reduced by misfold.\n";
  return text;
}

Exit exportFinding(const FindingsOptions &options) {
  Expected<Workdir> workdir = Workdir::open(options);
  if (!workdir)
    return fail(Exit::BadInput, workdir.takeError());
  const Finding &finding = workdir->records.front().finding;
  if (finding.test.empty())
    return fail(Exit::BadInput,
                finding.id() + " is known, and its test is " + finding.knownAs);

  std::string path = options.output;
  bool isMarkdown = options.isMarkdown || path.ends_with(".md");
  StringRef suffix = isMarkdown      ? ".md"
                     : options.isLit ? ""
                                     : upstreamSuffixOf(finding);
  if (path.empty())
    path = suffix.empty() ? "regressions/" : "-";
  if (path.ends_with('/') || fs::is_directory(path)) {
    if (auto code = fs::create_directories(path))
      return fail(Exit::BadInput, path + ": " + code.message());
    StringRef name = path.ends_with('/') ? "" : "/";
    path += name.str() + finding.fileName();
    if (!suffix.empty())
      path.replace(path.rfind('.'), std::string::npos, suffix);
  }
  if (options.json && path == "-")
    return fail(Exit::BadInput, "--json needs the output; see -o");

  Expected<std::string> text = isMarkdown       ? bugReport(finding)
                               : suffix.empty() ? litTest(finding)
                                                : finding.upstreamTest;
  if (!text)
    return fail(Exit::HarnessFailed, text.takeError());
  if (path != "-" && !options.isForced && fs::is_regular_file(path) &&
      llvm::expectedToOptional(readFile(path)) != *text)
    return fail(Exit::BadInput, path + " exists, and differs; see --force");
  if (Error error = writeFile(path, *text))
    return fail(Exit::BadInput, std::move(error));

  if (!isMarkdown && !suffix.empty())
    llvm::errs() << formatv(
        "misfold: note: this is a test for {0}'s own suite; "
        "for one that makes the bug known, see --lit\n",
        fullNameOf(*projectOfTarget(finding.target)));
  if (std::string folder = llvm::sys::path::parent_path(path).str();
      !isMarkdown && suffix.empty() && !folder.empty() &&
      !llvm::sys::fs::equivalent(folder, shippedPath("regressions")))
    llvm::errs() << "misfold: note: the bug is known to runs with "
                 << printable(shellCommand("--known=" + folder)) << "\n";
  if (options.json) {
    json::Object described =
        describe(workdir->records.front(), options.workdir);
    described["output"] = jsonText(path);
    return printJSON(workdir->summary(json::Array{std::move(described)}));
  }
  if (path != "-")
    llvm::outs() << "wrote " << path << "\n";
  return Exit::Success;
}

} // namespace misfold
