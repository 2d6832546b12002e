//===- GateOutput.cpp - What misfold gate prints --------------------------===//

#include "report/GateOutput.h"

#include "report/FuzzOutput.h"
#include "support/io/Terminal.h"

namespace misfold {

void printChanges(raw_ostream &os, ArrayRef<ChangedPass> passes) {
  if (passes.empty())
    os << "no pass was seen to differ from the baseline's, so all get an even "
          "share\n";
  for (const ChangedPass &pass : passes)
    os << printable(pass.name)
       << (pass.differs ? " differs from the baseline's"
                        : " is named in a changed file")
       << (pass.isMixedIn ? "\n"
                          : ", but is not among the passes that are tested\n");
}

/// `text` with the characters of `special` in percent-encoding, which is how a
/// workflow command escapes them.
static std::string escaped(StringRef text, StringRef special) {
  std::string safe;
  for (char c : text)
    safe += special.contains(c) ? "%" + llvm::toHex(StringRef(&c, 1))
                                : std::string(1, c);
  return safe;
}

static void printAnnotation(raw_ostream &os, StringRef level,
                            const std::optional<SourceLine> &source,
                            StringRef title, StringRef message) {
  auto property = [](StringRef text) { return escaped(text, "%\r\n:,"); };
  os << "::" << level << " title=" << property(title);
  if (source)
    os << ",file=" << property(source->file) << ",line=" << source->line;
  os << "::" << escaped(message, "%\r\n") << "\n";
}

void printDiagnostics(raw_ostream &os, const GateResult &result,
                      bool isForGitHub) {
  for (const ChangedPass &pass : result.changedPasses)
    if (isForGitHub && !pass.isMixedIn)
      printAnnotation(
          os, "warning", std::nullopt, "misfold",
          pass.name +
              " has changed, but is not among the passes that are tested");
  for (auto [met, source] :
       llvm::zip_equal(result.fuzz.findings, result.sources)) {
    const Finding &finding = met.finding;
    if (!failsRun(finding.status) || !finding.symptomOf.empty())
      continue;
    std::string title = formatv("{0} in {1}", nameOf(finding.judgement.verdict),
                                finding.judgement.culprit.str());
    std::string message = finding.judgement.reason;
    if (!finding.meanings.empty() &&
        finding.judgement.verdict == Verdict::WrongResult)
      message +=
          "; the expected values are by the baseline's lowering of your ops";
    if (isForGitHub)
      printAnnotation(os, "error", source, title,
                      message + "\n\n" + programOf(finding).str());
    else
      os << printable(
          formatv("{0}error: {1}: {2}\n",
                  source
                      ? formatv("{0}:{1}: ", source->file, source->line).str()
                      : "",
                  title, message)
              .str());
  }
}

json::Value describe(const GateResult &result) {
  json::Value value = describe(result.fuzz);
  json::Object &object = *value.getAsObject();
  for (auto [finding, source] :
       llvm::zip_equal(*object.getArray("findings"), result.sources))
    (*finding.getAsObject())["source"] =
        source ? json::Value(json::Object{{"file", jsonText(source->file)},
                                          {"line", source->line}})
               : nullptr;
  json::Array passes;
  for (const ChangedPass &pass : result.changedPasses)
    passes.push_back(json::Object{{"name", jsonText(pass.name)},
                                  {"differs", pass.differs},
                                  {"in_diff", pass.isInDiff},
                                  {"mixed_in", pass.isMixedIn}});
  object["changed_passes"] = std::move(passes);
  return value;
}

} // namespace misfold
