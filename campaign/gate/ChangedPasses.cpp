//===- ChangedPasses.cpp - The passes that a change affects ---------------===//

#include "campaign/gate/ChangedPasses.h"

#include "campaign/CommandStatus.h"
#include "compiler/isolation/Pool.h"
#include "oracles/evaluator/StepLimit.h"
#include "support/io/Files.h"

#include <chrono>

namespace misfold {

namespace {
/// What running both builds has shown of one pass.
struct PassTrial {
  bool differs = false, isMixedIn = true;
  std::set<std::string> patterns;

  friend json::Value toJSON(const PassTrial &trial) {
    return json::Object{{"differs", trial.differs},
                        {"mixed", trial.isMixedIn},
                        {"patterns", json::Array(trial.patterns)}};
  }
  friend bool fromJSON(const json::Value &value, PassTrial &trial,
                       json::Path path) {
    json::ObjectMapper fields(value, path);
    std::vector<std::string> patterns;
    bool isRead = fields && fields.map("differs", trial.differs) &&
                  fields.map("mixed", trial.isMixedIn) &&
                  fields.map("patterns", patterns);
    trial.patterns.insert(patterns.begin(), patterns.end());
    return isRead;
  }
};
/// By the name of the pass.
using PassTrials = std::map<std::string, PassTrial>;
} // namespace

static json::Value trialsToJSON(const PassTrials &trials) {
  json::Object object;
  for (const auto &[name, trial] : trials)
    object[name] = trial;
  return object;
}

/// A hash of the IR that `step` leaves. A pass that declines, or that the
/// compiler lacks, counts as leaving the program as it is.
static uint64_t outputOf(CompilerSet &compilers, const Step &step,
                         ModuleOp program) {
  OwningOpRef<ModuleOp> module = compilers.load(program);
  std::optional<Failure> failure = compilers.run(step, *module);
  if (failure && isFinding(failure->verdict)) {
    // Invalid IR may refer to freed values, so it is not safe to erase.
    (void)module.release();
    return uint64_t(failure->verdict);
  }
  return llvm::hash_value(
      printProgram(failure ? program : *module, "", /*isGeneric=*/true));
}

/// Runs `pass` in both builds on generated programs, until they differ or
/// `seconds` have passed.
static PassTrial tryPass(CompilerSet &compilers, const Plan &plan,
                         const UsersPass &pass, double seconds) {
  StepLimit limit(maxGeneratedSteps);
  auto deadline =
      std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  PassTrial trial;
  for (uint64_t index = 0;
       !trial.differs && std::chrono::steady_clock::now() < deadline; ++index) {
    CaseSpec spec;
    Case testCase = plan.generate(compilers.context(), {index}, spec).testCase;
    ModuleOp program = *testCase.module;
    if (!pass.ops.empty() && !hasOp(program, [&](Operation *op) {
          return !isUncounted(op) && pass.ops.contains(std::string_view(
                                         op->getName().getStringRef()));
        }))
      continue;
    compilers.forRecipes().recordRewrites();
    uint64_t output = outputOf(compilers, pass.step, program);
    trial.patterns.merge(compilers.forRecipes().takeRewrites().usersPatterns);
    trial.differs =
        output != outputOf(*compilers.baseline(), pass.step, program);
  }
  return trial;
}

static Expected<PassTrials> tryAllPasses(PlanOptions options, unsigned jobs,
                                         double seconds) {
  options.judge.targets = {{rewriteTarget().name().str()}};
  auto compilers = makeCompiler(options.judge);
  if (!compilers)
    return compilers.takeError();
  Expected<Plan> plan = makePlan(**compilers, options);
  if (!plan)
    return plan.takeError();
  std::vector<UsersPass> passes = plan->learned->passes;
  // It runs the folds and canonicalization patterns of the user's ops.
  passes.push_back({{"canonicalize"}});
  PassTrials all;
  for (const UsersPass &pass : passes)
    all[pass.step.name];
  for (const std::string &name : (*compilers)->forRecipes().usersPasses())
    if (!name.starts_with("test-") && !all.contains(name)) {
      all[name].isMixedIn = false;
      if (std::optional<Recipe> nested =
              llvm::expectedToOptional((*compilers)->nest(Recipe{Step{name}})))
        passes.push_back({nested->front()});
    }

  // Each pass has its own process, so that a crash loses no other's result.
  double share = seconds * std::min(1.0, jobs / double(passes.size()));
  runInWorkers(
      passes.size(), jobs, options.judge.allowances.timeLimit,
      [&](size_t i) {
        return toJSON(tryPass(**compilers, *plan, passes[i], share));
      },
      [&](size_t i, Reply reply) {
        PassTrial &known = all[passes[i].step.name];
        // The baseline may crash too; only fuzzing can tell.
        if (std::holds_alternative<Death>(reply)) {
          known.differs |= known.isMixedIn;
          return;
        }
        auto trial = decode<PassTrial>(std::get<json::Value>(reply));
        known.differs |= trial.differs;
        known.patterns.merge(trial.patterns);
      });
  return all;
}

/// `text` in lower case, without hyphens and underscores. So the pass `my-pass`
/// is found in `MyPassBase` and in `GEN_PASS_DEF_MYPASS` too.
static std::string withoutSpelling(StringRef text) {
  std::string plain = text.lower();
  std::erase_if(plain, [](char c) { return c == '-' || c == '_'; });
  return plain;
}

Expected<std::vector<ChangedPass>>
findChangedPasses(const PlanOptions &options,
                  ArrayRef<std::string> changedFiles, unsigned jobs,
                  double seconds) {
  // A child process, because this one may load the user's plugins only once.
  Reply reply = runIsolated(/*timeLimit=*/0, [&]() -> json::Value {
    Expected<PassTrials> trials = tryAllPasses(options, jobs, seconds);
    return trials ? trialsToJSON(*trials)
                  : jsonText(llvm::toString(trials.takeError()));
  });
  if (const auto *death = std::get_if<Death>(&reply))
    return harnessError("misfold " + death->description);
  if (std::optional<StringRef> error =
          std::get<json::Value>(reply).getAsString())
    return makeError(*error);

  // A file that the change has deleted cannot be read, and names nothing.
  std::string changedText;
  for (const std::string &path : changedFiles)
    changedText +=
        withoutSpelling(llvm::expectedToOptional(readFile(path)).value_or("")) +
        "\n";
  auto isNamed = [&](StringRef name) {
    return StringRef(changedText)
        .contains(withoutSpelling(name.split('<').first));
  };
  std::vector<ChangedPass> changed;
  for (const auto &[name, trial] :
       decode<PassTrials>(std::get<json::Value>(reply)))
    if (bool isInDiff = (name != "canonicalize" && isNamed(name)) ||
                        llvm::any_of(trial.patterns, isNamed);
        isInDiff || trial.differs)
      changed.push_back({name, trial.differs, isInDiff, trial.isMixedIn});
  return changed;
}

} // namespace misfold
