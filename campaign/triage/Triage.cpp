//===- Triage.cpp - Reduces a failing case to a finding -------------------===//

#include "campaign/triage/Triage.h"

#include "campaign/triage/ChoiceShrinker.h"
#include "campaign/triage/KnownBugs.h"
#include "campaign/triage/Regressions.h"
#include "campaign/triage/ShrinkHit.h"
#include "campaign/triage/WriteUp.h"
#include "compiler/isolation/Isolated.h"
#include "compiler/linked/Registry.h"
#include "compiler/tool/PassList.h"
#include "ir/verdict/CrashContext.h"
#include "oracles/blame/Diagnose.h"

namespace misfold {

/// With a slow external compiler, shrinking seldom finishes in time. A case
/// with at most this many ops is not marked "not fully shrunk".
static constexpr int fewOps = 8;

/// Runs the passes once on an empty module, so that they build their pattern
/// sets in this process and not again in every child.
static void warmUp(const Setup &setup, const Case &testCase, Recipe steps) {
  if (!setup.compilers.forRecipes().describe().sharesProcess)
    return;
  OwningOpRef<ModuleOp> empty =
      ModuleOp::create(testCase.module.get().getLoc());
  std::erase_if(steps, [](auto &step) { return !step.script.empty(); });
  llvm::append_range(steps, setup.target.lowering(*empty, testCase.tuning));
  if (rewriteIsolated(setup.compilers, *empty, steps,
                      setup.allowances.timeLimit / 2))
    for (const Step &step : steps)
      setup.compilers.forStep(step).warmUp(step);
}

/// The simplest of `target` and those below it on which `testCase` fails as
/// `hit` did. A bug in the recipe shows without code generation, and one in the
/// PTX without a GPU, which is much quicker.
static const Target *simplestToFail(const Setup &setup, const Target &target,
                                    const Case &testCase,
                                    const Judgement &hit) {
  if (const Target *simpler = target.simpler())
    if (const Target *found = simplestToFail(setup, *simpler, testCase, hit))
      return found;
  return failsAlike({setup.compilers, target, setup.allowances}, testCase, hit)
             ? &target
             : nullptr;
}

/// Finds other signatures of the bug of `hit`. The smallest case has nothing in
/// it but what triggers that bug, so a part of it that the same rewrite gets
/// wrong shows that bug too. So does a pattern that goes wrong inside a script.
static std::vector<Relative> findRelatives(Setup setup, const Shrunk &shrunk,
                                           const Judgement &hit) {
  if (shrunk.isCutShort || excuseOf(hit))
    return {};
  std::vector<Judgement> failures = shrunk.misses.neighbours;
  setup.looksInsideScripts = true;
  if (hit.culprit.pass == "transform-interpreter")
    if (auto inner =
            llvm::expectedToOptional(diagnose(setup, shrunk.history.back())))
      failures.push_back(*inner);
  std::vector<Relative> relatives;
  for (const Judgement &failure : failures) {
    // A miscompile is news even if the bug is known to crash.
    bool isAsBad = hit.verdict != Verdict::WrongResult ||
                   failure.verdict == Verdict::WrongResult;
    if (Relative relative{failure.bucket(), failure.features};
        isFinding(failure.verdict) && isAsBad && !excuseOf(failure) &&
        relative.bucket != hit.bucket() &&
        !llvm::is_contained(relatives, relative))
      relatives.push_back(relative);
  }
  return relatives;
}

/// Whether a case that did not repeat its signature fails with another, as a
/// case that corrupts memory may.
static bool failsOtherwise(const Setup &setup, const Case &testCase) {
  std::optional<Judgement> again =
      llvm::expectedToOptional(diagnosePatiently(setup, testCase));
  return again && isFinding(again->verdict) && !excuseOf(*again);
}

/// Whether `hit` is a crash or invalid IR of the user's compiler, in a stock
/// pass and not on one of the user's ops. If such a failure depends on what
/// memory holds, it is mere luck whether stock MLIR fails on the same input.
static bool mayBeStocksFailure(const CompilerSet &compilers,
                               const Judgement &hit) {
  StringRef dialect = StringRef(hit.culprit.op).split('.').first;
  return (hit.verdict == Verdict::Crash || hit.verdict == Verdict::InvalidIR) &&
         !hit.isUpstream && !compilers.isStock() &&
         (dialect.empty() || isStockDialect(dialect)) &&
         stockPasses().contains(hit.culprit.pass);
}

/// Whether shrinking has lost the bug: unlike `original`, the `shrunk` case
/// passes with the stock tools, or differs only in rounding.
static bool hasLostTheBug(const WriteUp &shrunk, const WriteUp &original) {
  return (shrunk.isContradicted() && !original.isContradicted()) ||
         (shrunk.isOnlyRounding && !original.isOnlyRounding);
}

/// Writes up the smallest case in `history` that still has the bug, by
/// bisection if the last has lost it. The first entry is the original case, and
/// each later one is smaller.
static Expected<WriteUp> writeUpSmallest(const Setup &setup,
                                         const Allowances &given,
                                         ArrayRef<Case> history,
                                         const Judgement &hit) {
  auto at = [&](size_t i) -> Expected<std::optional<WriteUp>> {
    Case testCase = history[i].clone();
    testCase.recipe = settle(setup, testCase);
    // For a hang in a step, the stock tool is given the longer limit next.
    bool hangsInRecipe =
        hit.verdict == Verdict::Timeout && !hit.culprit.isInLowering;
    Expected<Judgement> judgement =
        (hangsInRecipe ? diagnose : diagnosePatiently)(
            {setup.compilers, setup.target, setup.allowances, /*keepsIR=*/true},
            testCase);
    if (!judgement)
      return judgement.takeError();
    bool isAlike = judgement->bucket() == hit.bucket();
    if (!isAlike && i > 0)
      return std::nullopt;
    return writeUp(setup, given, testCase, isAlike ? *judgement : hit);
  };

  std::optional<WriteUp> smallest, best;
  if (Error error = at(history.size() - 1).moveInto(smallest))
    return error;
  if (smallest && (history.size() == 1 ||
                   !(smallest->isContradicted() || smallest->isOnlyRounding)))
    return std::move(*smallest);
  if (Error error = at(0).moveInto(best))
    return error;
  if (smallest && !hasLostTheBug(*smallest, *best))
    return std::move(*smallest);
  bool isWorthSearching = smallest || isBlamedAfterShrinking(setup, hit);
  for (size_t good = 0, bad = history.size() - 1;
       isWorthSearching && bad - good > 1;) {
    size_t middle = (good + bad) / 2;
    std::optional<WriteUp> next;
    if (Error error = at(middle).moveInto(next))
      return error;
    bool isGood = next && !hasLostTheBug(*next, *best);
    (isGood ? good : bad) = middle;
    if (isGood)
      best = std::move(next);
  }
  return std::move(*best);
}

Expected<std::optional<Finding>> triage(const Setup &found, Case testCase,
                                        const Judgement &hit,
                                        const TriageOptions &options) {
  CompilerSet &compilers = found.compilers;
  Allowances allowances{found.profile(), found.allowances.timeLimit};
  warmUp(found, testCase, settle(found, testCase));
  const Target *simplest = simplestToFail({compilers, found.target, allowances},
                                          found.target, testCase, hit);
  bool recurs = simplest, isCutShort = !recurs, mayBeFold = false;
  bool dependsOnMemory = !recurs;
  Setup setup{compilers, recurs ? *simplest : found.target, allowances};

  std::vector<Relative> relatives;
  std::vector<Case> history;
  history.push_back(testCase.clone());
  if (recurs) {
    Shrunk shrunk = shrinkHit(setup, testCase, hit, options);
    if (shrunk.isKnown)
      return std::nullopt;
    isCutShort = shrunk.isCutShort;
    relatives = findRelatives(setup, shrunk, hit);
    dependsOnMemory = shrunk.misses.upstream && hit.verdict == Verdict::Crash &&
                      hit.culprit.pattern.empty();
    mayBeFold = shrunk.misses.inFold &&
                !compilers.forRecipes().describe().tracesEveryRewrite &&
                hit.culprit.pattern != foldRewrite;
    std::ranges::move(shrunk.history, std::back_inserter(history));
  } else {
    history.front().recipe = settle(setup, testCase);
  }
  Expected<WriteUp> written =
      recurs ? writeUpSmallest(setup, found.allowances, history, hit)
             : writeUp(setup, found.allowances, history.front(), hit);
  if (!written)
    return written.takeError();
  Finding &finding = written->finding;
  finding.originalOps = countOps(*testCase.module);
  finding.relatives = std::move(relatives);
  if (options.known) {
    finding.variant = llvm::join(
        newFeatures(finding.judgement.features, *options.known), ", ");
    if (finding.variant.empty())
      return std::nullopt;
  }

  if (!recurs && (!written->failsWithStockTools || written->isContradicted()) &&
      !failsOtherwise(setup, history.front())) {
    finding.status = Status::Flaky;
    finding.caveat = "it did not recur in a fresh process";
  }
  if (dependsOnMemory && mayBeStocksFailure(compilers, hit)) {
    finding.status = Status::Flaky;
    finding.caveat =
        "this failure in a stock pass comes and goes, so it may be "
        "stock MLIR's use of bad memory; try a sanitizer";
  }
  finding.status = excuseOf(hit).value_or(finding.status);
  // A variant must be fully shrunk, or its features may be ones that the bug
  // does not need.
  if (finding.caveat.empty() && isCutShort &&
      (!recurs || crashContext().shouldStopEarly || options.known ||
       (setup.target.isSlow() && finding.ops > fewOps)))
    finding.caveat = "not fully shrunk";
  if (finding.caveat.empty() && mayBeFold)
    finding.caveat =
        "a smaller case fails in a fold, which may be at fault here too: in a "
        "tool, a fold cannot be told from the pattern before it";
  written->addTexts(compilers);

  // Only the test's text is kept, and known bugs are recognised by replaying
  // it. So record the signature that the text gives.
  std::optional<Judgement> replayed = llvm::expectedToOptional(
      replay(compilers, CaseFile::fromText("test", finding.reproducer),
             found.allowances));
  const std::string &signature = finding.testSignature =
      replayed ? replayed->signature().str() : "";
  if (finding.caveat.empty() && signature != hit.signature().str())
    finding.caveat = "called from a @main, as in its test, it gives " +
                     (signature.empty() ? "no finding" : signature);
  return finding;
}

std::pair<std::string, std::string> recognise(const Setup &setup,
                                              const Case &testCase,
                                              const Judgement &hit,
                                              ArrayRef<CaseFile> regressions) {
  std::string bucket = hit.bucket();
  KnownBugs known;
  for (const CaseFile &file : regressions) {
    // An external tool's folds have no op in their signature. And where the hit
    // names a whole pass, a test may record a pattern of that pass.
    auto mayBeHit = [&](const BugSignature &recorded) {
      return hit.signature().mayBeRecordedAs(recorded) ||
             (hit.verdict == recorded.verdict && hit.culprit.pattern.empty() &&
              StringRef(file.header.passes).contains(hit.culprit.pass));
    };
    if (isFixed(file) || (!file.header.signature.empty() &&
                          llvm::none_of(file.header.signatures(), mayBeHit)))
      continue;
    if (auto replayed = llvm::expectedToOptional(
            replay(setup.compilers, file, setup.allowances));
        replayed && isFinding(replayed->verdict))
      addOpenBug(known, file, *replayed);
  }
  if (const KnownBug *bug = known.findByComplaint(hit))
    return {bug->file, ""};
  const KnownBug *bug = known.find(bucket, hit.features);
  if (!bug)
    return {};
  Features features = known.featuresOf(bucket);
  if (hit.isUpstream || newFeatures(hit.features, features).empty())
    return {bug->file, ""};
  if (auto finding = llvm::expectedToOptional(
          triage(setup, testCase.clone(), hit, {.known = features}));
      finding && *finding)
    return {bug->file, (*finding)->variant};
  return {bug->file, ""};
}

Expected<std::optional<Finding>> triage(CompilerSet &compilers,
                                        const Plan &plan, const CaseId &caseId,
                                        const Judgement &hit,
                                        const std::optional<Features> &known,
                                        double seconds) {
  CaseSpec spec;
  Case testCase = plan.generate(compilers.context(), caseId, spec).testCase;
  auto prepare = [&](const ShrinkCallbacks &goal) {
    return shrinkChoices(compilers.context(), plan, spec, goal);
  };
  return triage({compilers, *spec.target, plan.allowances}, std::move(testCase),
                hit,
                {seconds * spec.target->slowness(), prepare, nullptr, known});
}

} // namespace misfold
