//===- Checks.cpp - What misfold check and reduce print -------------------===//

#include "report/Checks.h"

#include "report/Table.h"

#include <fcntl.h>
#include <unistd.h>

namespace misfold {

void print(raw_ostream &os, const CheckResult &result, bool namesPasses) {
  const Judgement &judgement = result.judgement;
  std::string line =
      paint(os, Colour::Bold, result.place() + ":") + " " + result.target +
      ": " + paint(os, colourOf(judgement.verdict), nameOf(judgement.verdict));

  std::string rest;
  if (isFinding(judgement.verdict))
    rest += "  " + judgement.culprit.str();
  if (judgement.verdict == Verdict::Pass && judgement.isUnchanged)
    rest += " (the passes changed nothing)";
  if (judgement.launches > 0)
    rest +=
        formatv(" ({0} {1} on the {2} device)", judgement.launches,
                judgement.launches == 1 ? "launch" : "launches", result.device);
  if (namesPasses)
    rest += " [" + result.passes + "]";
  if (!judgement.reason.empty())
    rest += "\n  " + judgement.reason;
  if (result.status() == Status::Upstream)
    rest += "\n  upstream: stock MLIR fails in the same way" +
            (result.knownAs.empty() ? "" : "; see " + result.knownAs);
  else if (result.status() == Status::Preexisting)
    rest += "\n  preexisting: the baseline fails in the same way";
  else if (result.status() == Status::Known)
    rest += "\n  known: " + result.knownAs;
  else if (!result.knownAs.empty())
    rest += "\n  new: it has the signature of " + result.knownAs +
            ", but that is not known with " + result.variant;
  os << line << printable(rest) << "\n";
  os.flush();
}

void printSummary(raw_ostream &os, const CheckSummary &summary,
                  bool listsUnjudged) {
  // If the input was bad and nothing was checked, the errors have said it all.
  if (listsUnjudged && !summary.unjudged.empty() &&
      !(summary.hasBadInput && summary.results.empty())) {
    os << "Not judged, though the passes may change them:\n";
    for (const CheckResult &result : summary.unjudged)
      os << "  " << printable(result.place() + ": " + result.judgement.reason)
         << "\n";
  }
  for (const auto &[target, verdicts] : summary.countsByTarget)
    if (verdicts.total() > 1)
      os << formatv("{0,-8} {1}\n", target, verdicts.str());
}

static json::Object describe(const CheckResult &result) {
  const Judgement &judgement = result.judgement;
  bool isFound = isFinding(judgement.verdict);
  Culprit culprit = isFound ? judgement.culprit : Culprit();
  return json::Object{
      {"file", jsonText(result.file)},
      {"line", result.line},
      {"function", jsonText(result.function)},
      {"passes", jsonText(result.passes)},
      {"target", result.target},
      {"device", result.device},
      {"launches", judgement.launches},
      {"verdict", nameOf(judgement.verdict)},
      {"reason", jsonText(judgement.reason)},
      {"pass", culprit.pass},
      {"pattern", culprit.pattern},
      {"op", culprit.op},
      {"signature", judgement.signature().str()},
      {"status", !isFound ? "" : nameOf(result.status())},
      {"known_as", result.knownAs},
      {"variant", result.variant},
      {"features", json::Array(llvm::map_range(judgement.features, jsonText))}};
}

json::Value describe(const CheckSummary &summary) {
  auto describeAll = [](ArrayRef<CheckResult> results) {
    return json::Array(llvm::map_range(results, [](const CheckResult &x) {
      return json::Value(describe(x));
    }));
  };
  return json::Object{{"results", describeAll(summary.results)},
                      {"unjudged", describeAll(summary.unjudged)}};
}

ReduceProgress::ReduceProgress()
    : os(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0), /*shouldClose=*/true,
         /*unbuffered=*/true),
      start(std::chrono::steady_clock::now()) {}

void ReduceProgress::onFailure(const CheckResult &result) { print(os, result); }

void ReduceProgress::onSmaller(const Size &size) {
  bool isLive = isInteractive(os);
  std::chrono::duration<double> elapsed =
      std::chrono::steady_clock::now() - start;
  if (isLive || size.ops < shown.ops || size.steps < shown.steps)
    os << formatv("{0}{1,6:f1} s  {2}, {3}, {4}{5}", isLive ? "\r\033[K" : "",
                  elapsed.count(), counted(size.ops, "op"),
                  counted(size.steps, "step"),
                  counted(size.elements, "element"), isLive ? "" : "\n");
  shown = size;
}

void ReduceProgress::onReduced() {
  os << (isInteractive(os) ? "\r\033[K" : "");
}

void ReduceProgress::onUnjudged(StringRef error) {
  os << "misfold: note: not judged: " << printable(error) << "\n";
}

void printReduced(raw_ostream &os, const Finding &finding, StringRef output) {
  os << formatv("{0}, shrunk from {1}:  {2}\n  {3}\n",
                counted(finding.ops, "op"), finding.originalOps, output,
                printable(finding.judgement.reason));
  if (!finding.caveat.empty())
    os << "  note: " << finding.caveat << "\n";
  if (finding.status == Status::Upstream)
    os << "  note: stock MLIR fails in the same way\n";
  if (finding.status == Status::Preexisting)
    os << "  note: the baseline fails in the same way\n";
}

json::Value describe(const ReduceResult &reduction, StringRef output) {
  json::Object described = describe(reduction.result);
  if (const std::optional<Finding> &finding = reduction.finding) {
    described["output"] = jsonText(output);
    described["ops"] = finding->ops;
    described["original_ops"] = finding->originalOps;
    described["status"] = nameOf(finding->status);
    described["caveat"] = finding->caveat;
  }
  return json::Object{{"results", json::Array{std::move(described)}}};
}

} // namespace misfold
