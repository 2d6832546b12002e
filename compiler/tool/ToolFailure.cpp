//===- ToolFailure.cpp - Telling a crash of a tool from an error message --===//

#include "compiler/tool/ToolFailure.h"

#include "llvm/Support/Regex.h"

#include <csignal>
#include <cstring>

namespace misfold {

/// The line in which a sanitizer, an assertion or LLVM reports a fatal error.
/// Only the form of the whole line counts, since a diagnostic may quote any
/// words from the user's program.
static std::optional<std::string> findFatalReport(StringRef errors) {
  static const llvm::Regex report(
      "^(==[0-9]+== ?)?(ERROR|WARNING|SUMMARY): [A-Za-z]+Sanitizer:"
      "|^[^ \"]+:[0-9]+(:[0-9]+)?: runtime error: "
      "|^LLVM ERROR: |^UNREACHABLE executed"
      "|^[^ \"]+: [^ \"]+:[0-9]+: .*Assertion `.*' failed\\.$");
  for (StringRef line : llvm::split(errors, '\n'))
    if (llvm::any_of(std::array{"Sanitizer", "runtime error", "LLVM ERROR",
                                "UNREACHABLE", "Assertion"},
                     [&](StringRef word) { return line.contains(word); }) &&
        report.match(line))
      return (line.contains("Assertion") ? line.take_back(300)
                                         : line.take_front(300))
          .str();
  return std::nullopt;
}

std::optional<Failure> failureOf(const ProgramResult &result) {
  int status = result.status;
  if (result.output.size() >= maxOutputBytes)
    return Failure{Verdict::Unsupported,
                   formatv("a tool prints over {0} MB", maxOutputBytes >> 20)};
  if (result.timedOut)
    return Failure{Verdict::Timeout, "still running when its time was up"};
  // If the tool is a wrapper script, a signal shows as exit status 128 + N.
  int signal = status > 128 && status < 128 + NSIG ? status - 128 : -status;
  std::optional<std::string> report = findFatalReport(result.errors);
  if (!report && (status == 0 || status == 1))
    return std::nullopt;
  std::string end =
      signal > 0
          ? formatv("died of signal {0} ({1})", signal, strsignal(signal)).str()
          : formatv("exited with status {0}", status).str();
  if (!report)
    return Failure{Verdict::Crash, end};
  return Failure{.verdict = Verdict::Crash,
                 .reason = end + ": " + *report,
                 .cause = report->ends_with("' failed.")
                              ? Cause::FailedAssertion
                              : Cause::Other};
}

} // namespace misfold
