//===- Symptoms.cpp - Findings that are one bug ---------------------------===//

#include "campaign/triage/Symptoms.h"

#include "compiler/isolation/CrashSite.h"

namespace misfold {

std::string codeBehind(const BugSignature &signature) {
  return signature.rewrite.starts_with("vectorize_") ? "vectorize"
                                                     : signature.rewriteName();
}

std::string complaintOf(const Judgement &judgement) {
  if (StringRef site = CrashSite::findIn(judgement.reason);
      judgement.verdict == Verdict::Crash && !site.empty())
    return codeBehind(judgement.signature()) + ":" + site.str();
  if (judgement.verdict != Verdict::InvalidIR &&
      !(judgement.verdict == Verdict::WrongResult &&
        judgement.reason.starts_with(introducesUndefined)))
    return "";
  // The op that the message is about only happened to use a bad value. But an
  // access out of bounds is the op's own, so its name stays.
  StringRef victim = judgement.culprit.op;
  std::string complaint = codeBehind(judgement.signature()) + ":";
  if (judgement.verdict == Verdict::WrongResult &&
      !victim.starts_with("arith.") && !victim.starts_with("math.")) {
    victim = "";
    complaint = judgement.signature().rewriteName() + ":";
  }
  for (StringRef word : llvm::split(judgement.reason, ' '))
    if (word = word.rtrim(",:");
        word != victim && word != "op" && llvm::all_of(word, [](char c) {
          return llvm::isAlpha(c) || c == '.' || c == '_';
        }))
      complaint += " " + word.str();
  return complaint;
}

/// Whether the culprit can be switched off on its own. A pattern has the name
/// of its class, while scripts and transform ops are named in lower case.
static bool isOnePattern(const Culprit &culprit) {
  return llvm::any_of(culprit.pattern, llvm::isUpper) ||
         (!culprit.op.empty() && (culprit.pattern == foldRewrite ||
                                  culprit.pattern == unnamedPattern));
}

/// Findings that have any of these in common are one bug.
static std::vector<std::string> tiesOf(const Finding &finding) {
  const Judgement &judgement = finding.judgement;
  std::vector<std::string> ties = {finding.key()};
  if (isOnePattern(judgement.culprit))
    ties.push_back(judgement.signature().rewriteName());
  if (std::string complaint = complaintOf(judgement); !complaint.empty())
    ties.push_back(complaint);
  for (const Relative &relative : finding.relatives)
    ties.push_back(relative.bucket);
  return ties;
}

void groupSymptoms(ArrayRef<Finding *> findings) {
  std::map<std::string, const Finding *> firstWith;
  for (Finding *finding : findings) {
    finding->symptomOf.clear();
    if (!failsRun(finding->status) || finding->test.empty())
      continue;
    std::vector<std::string> ties = tiesOf(*finding);
    auto shared = llvm::find_if(
        ties, [&](const std::string &tie) { return firstWith.contains(tie); });
    const Finding *first = shared == ties.end() ? finding : firstWith[*shared];
    if (first != finding)
      finding->symptomOf = first->id();
    for (const std::string &tie : ties)
      firstWith.try_emplace(tie, first);
  }
}

} // namespace misfold
