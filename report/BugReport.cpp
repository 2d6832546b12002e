//===- BugReport.cpp - A finding as an issue for a project's tracker ------===//

#include "report/BugReport.h"

#include "backends/Targets.h"
#include "ir/case/Project.h"
#include "report/Findings.h"
#include "report/OpDefinition.h"
#include "support/io/Markup.h"

namespace misfold {

static StringRef symptomOf(Verdict verdict) {
  return verdict == Verdict::WrongResult ? "gives a wrong result"
         : verdict == Verdict::InvalidIR ? "creates invalid IR"
         : verdict == Verdict::Crash     ? "crashes"
                                         : "does not finish";
}

/// "`FoldFillWithPad` gives a wrong result on `tensor.pad`"
static std::string titleOf(const Judgement &judgement) {
  const Culprit &culprit = judgement.culprit;
  StringRef symptom = symptomOf(judgement.verdict);
  if (culprit.pattern == foldRewrite && !culprit.op.empty())
    return formatv("The fold of {0} {1}", markdown::code(culprit.op), symptom);
  bool isNamed = !culprit.pattern.empty() && culprit.pattern != foldRewrite &&
                 culprit.pattern != unnamedPattern;
  return formatv(
      "{0} {1}{2}", markdown::code(isNamed ? culprit.pattern : culprit.pass),
      symptom, culprit.op.empty() ? "" : " on " + markdown::code(culprit.op));
}

/// The commands of the finding's lit test, for a file called test.mlir. They
/// come from its RUN lines, since Finding::command has this machine's paths.
static std::string testCommandOf(const Finding &finding) {
  std::string command;
  for (StringRef line : llvm::split(finding.test, '\n'))
    if (line.consume_front("// RUN: "))
      command += line.str() + "\n";
  return commandOf({.command = command}, "test.mlir");
}

/// Prints the one command that shows the bug on the program alone, if the bug
/// is in the passes. Otherwise it takes the whole test.
static void printCommand(raw_ostream &os, const Finding &finding) {
  StringRef test = finding.test;
  StringRef tool = test.split("// RUN: ").second.split(" %s").first;
  std::string passes = CaseFile::fromText("", finding.reproducer).header.passes;
  if (finding.target == rewriteTarget().name() && !passes.empty() &&
      !tool.contains(' ') &&
      finding.compilerFlags.find("plugin") == std::string::npos)
    os << "\nSave it as `input.mlir`, and run:\n\n"
       << markdown::block("sh", tool.str() + " input.mlir " + passes);
  else
    os << "\nThe test at the end has the commands that compile and run it.\n";
}

static void printContract(raw_ostream &os, const Judgement &judgement) {
  os << "\n## Why it is a bug\n\n";
  if (judgement.verdict != Verdict::WrongResult) {
    os << "The input passes the verifier. A pass may decline valid IR with an "
          "error, but must not crash, hang or leave IR that fails the "
          "verifier.\n";
    return;
  }
  os << "The input has no undefined behaviour, so the passes must keep its "
        "results.";
  const std::string &op = judgement.culprit.op;
  if (std::string description = descriptionOfOp(StringRef(op).split(' ').first);
      !description.empty())
    os << " The definition of "
       << markdown::code(StringRef(op).split(' ').first) << " says:\n\n> "
       << description;
  os << "\n";
}

static void printVersions(raw_ostream &os, const Finding &finding,
                          ArrayRef<CompilerReplay> newerBuilds) {
  os << "\n## Versions\n\n";
  for (const CompilerReplay &build : newerBuilds) {
    const ReplayOutcome &outcome = build.outcomes.front();
    os << "- " << markdown::text(build.title) << ": " << nameOf(outcome.state)
       << (outcome.remark.empty() ? "" : ", " + markdown::text(outcome.remark))
       << "\n";
  }
  os << "- " << markdown::text(finding.compiler) << ": fails\n";
  if (newerBuilds.empty())
    os << "\nIt has not been tried on a newer build.\n";
}

static void printTests(raw_ostream &os, const Finding &finding) {
  if (StringRef suffix = upstreamSuffixOf(finding); !suffix.empty())
    os << "\nAs a test for " << projectOfTarget(finding.target)->fullName
       << "'s own suite:\n\n"
       << markdown::block(suffix.drop_front(), finding.upstreamTest);
  std::string command = testCommandOf(finding);
  os << "\n<details><summary>A lit test that fails until the bug is "
        "fixed</summary>\n\n"
     << markdown::block("mlir", finding.test)
     << "\nWithout lit, save it as `test.mlir`, and run:\n\n"
     << markdown::block("sh", command);
  if (StringRef(command).contains("%mlir_c_runner_utils"))
    os << "\n`%mlir_c_runner_utils` is the path of "
          "`libmlir_c_runner_utils.so`.\n";
  os << "\n</details>\n";
}

Expected<std::string> bugReport(const Finding &finding,
                                ArrayRef<CompilerReplay> newerBuilds) {
  const Judgement &judgement = finding.judgement;
  Expected<std::string> diff = diffOf(judgement);
  if (!diff)
    return diff;
  std::string text;
  llvm::raw_string_ostream os(text);
  const Project *project = projectOfTarget(finding.target);
  // The tag is for LLVM's tracker, or for a project's. A user's has no need of
  // it.
  os << "# ";
  StringRef flags = finding.compilerFlags;
  if (project || !(flags.contains("--opt-tool") || flags.contains("-plugin")))
    os << "[" << (project ? project->fullName : "mlir") << "] ";
  os << titleOf(judgement) << "\n\n"
     << markdown::code(judgement.culprit.pass) << " "
     << symptomOf(judgement.verdict) << " for this program:\n\n"
     << markdown::block("mlir", programOf(finding));
  printCommand(os, finding);
  os << "\n## What goes wrong\n\n"
     << markdown::block("text", judgement.reason + "\n" + judgement.elements);
  if (!finding.meanings.empty() && judgement.verdict == Verdict::WrongResult)
    os << "\nThe expected values are by the baseline's lowering of the ops.\n";
  if (!finding.caveat.empty())
    os << "\nNote: " << markdown::text(finding.caveat) << ".\n";
  if (!diff->empty())
    os << "\nThis is the rewrite at fault:\n\n"
       << markdown::block("diff", *diff);
  printContract(os, judgement);
  printVersions(os, finding, newerBuilds);
  printTests(os, finding);
  os << "\nFound and reduced by the fuzzer misfold.\n";
  return text;
}

} // namespace misfold
