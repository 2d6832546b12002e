//===- Check.cpp - misfold check ------------------------------------------===//

#include "oracles/blame/Blame.h"
#include "tools/Options.h"

namespace misfold {

/// One judgement for each target, and the file's own target if that is left
/// out.
static Expected<json::Value> checkFile(Compiler &compiler, const CaseFile &file,
                                       const std::optional<Recipe> &passes,
                                       const Targets &targets,
                                       const Allowances &allowances) {
  Expected<Case> testCase = file.parseCase(compiler, passes);
  if (!testCase)
    return testCase.takeError();
  if (targets.tuning)
    testCase->tuning = *targets.tuning;
  json::Array judgements;
  for (const TargetEntry *entry : targets.entries) {
    Expected<Judgement> judgement =
        diagnosePatiently({compiler, entry->target, allowances}, *testCase);
    if (!judgement)
      llvm::reportFatalUsageError(judgement.takeError());
    judgements.push_back(*judgement);
  }
  // A file's finding may not show on the default targets.
  const std::string &home = file.header.target;
  bool isAway = findTarget(home) && !findTarget(home)->checksByDefault &&
                llvm::none_of(targets.entries, [&](auto *entry) {
                  return entry->target.name() == home;
                });
  return json::Object{{"judgements", std::move(judgements)},
                      {"home", isAway ? home : ""}};
}

static void printResult(StringRef path, const Target &target,
                        const Judgement &judgement) {
  llvm::outs() << formatv("{0}: {1}: {2}", path, target.name(),
                          nameOf(judgement.verdict));
  if (isFinding(judgement.verdict))
    llvm::outs() << "  " << judgement.culprit.str();
  if (judgement.verdict == Verdict::Pass && judgement.isUnchanged)
    llvm::outs() << " (the passes changed nothing)";
  if (judgement.launches > 0)
    llvm::outs() << formatv(" ({0} {1} on the {2} device)", judgement.launches,
                            judgement.launches == 1 ? "launch" : "launches",
                            target.device());
  if (!judgement.reason.empty())
    llvm::outs() << "\n  " << judgement.reason;
  llvm::outs() << "\n";
  llvm::outs().flush();
}

static json::Value resultToJSON(StringRef path, const Target &target,
                                const Judgement &judgement) {
  Culprit culprit =
      isFinding(judgement.verdict) ? judgement.culprit : Culprit();
  return json::Object{{"file", jsonText(path)},
                      {"function", "main"},
                      {"target", target.name()},
                      {"device", target.device()},
                      {"launches", judgement.launches},
                      {"verdict", nameOf(judgement.verdict)},
                      {"reason", judgement.reason},
                      {"pass", culprit.pass},
                      {"pattern", culprit.pattern},
                      {"op", culprit.op},
                      {"signature", judgement.signature()}};
}

Exit runCheck(const CheckOptions &options) {
  Compiler compiler;
  auto targets =
      selectTargets(compiler, options.targets, [](const TargetEntry &entry) {
        return entry.checksByDefault;
      });
  if (!targets)
    return fail(Exit::BadInput, targets.takeError());
  auto passes = parsePasses(compiler, options.passes);
  if (!passes)
    return fail(Exit::BadInput, passes.takeError());

  json::Array results;
  std::set<Exit> events;
  for (const std::string &path : options.files) {
    auto reply = withFile(path, [&](const CaseFile &file) {
      return checkFile(compiler, file, *passes, *targets, options.allowances);
    });
    if (const auto *refusal = std::get_if<Refusal>(&reply)) {
      events.insert(fail(refusal->status, refusal->message));
      continue;
    }
    const json::Object &checked = *std::get<json::Value>(reply).getAsObject();
    if (StringRef home = *checked.getString("home"); !home.empty())
      llvm::errs() << formatv("misfold: note: {0} is for --target {1}\n", path,
                              home);
    for (auto [entry, judgement] : llvm::zip_equal(
             targets->entries,
             decode<std::vector<Judgement>>(*checked.get("judgements")))) {
      if (isJudged(judgement.verdict))
        events.insert(isFinding(judgement.verdict) ? Exit::Finding
                                                   : Exit::Success);
      results.push_back(resultToJSON(path, entry->target, judgement));
      if (!options.json)
        printResult(path, entry->target, judgement);
    }
  }
  if (options.json)
    printJSON(json::Object{{"results", std::move(results)}});

  for (Exit status :
       {Exit::HarnessFailed, Exit::Finding, Exit::BadInput, Exit::Success})
    if (events.contains(status))
      return status;
  return fail(Exit::HarnessFailed, "nothing was judged");
}

} // namespace misfold
