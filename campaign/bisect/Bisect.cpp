//===- Bisect.cpp - A whole run of misfold bisect -------------------------===//

#include "campaign/bisect/Bisect.h"

#include "campaign/bisect/BuildHistory.h"
#include "campaign/store/FindingQuery.h"
#include "campaign/store/Workdirs.h"
#include "support/io/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <csignal>

namespace misfold {

/// Without `--old`, the first earlier build that is tried is this far back.
/// Each further one is twice as far.
static constexpr size_t firstDistance = 8;

static std::atomic<bool> isBisectInterrupted = false;

namespace {
class Bisection {
public:
  Bisection(BuildHistory &history, Probe &probe,
            function_ref<void(const BisectStep &)> onStep)
      : history(history), probe(probe), onStep(onStep) {}

  Expected<BisectResult> run(StringRef oldName, StringRef newName);

private:
  Expected<Observation> observe(const std::string &id);
  /// The id of an earlier build than `newId` that differs from it.
  Expected<std::string> findOldEnd(const std::string &newId,
                                   Observation::State newState,
                                   const std::string &givenId);

  BuildHistory &history;
  Probe &probe;
  function_ref<void(const BisectStep &)> onStep;
  BisectResult result;
};
} // namespace

Expected<Observation> Bisection::observe(const std::string &id) {
  if (auto known = std::ranges::find(result.steps, id, &BisectStep::id);
      known != result.steps.end())
    return known->observation;
  Expected<Toolchain> build = history.obtain(id);
  Observation observation =
      build ? probe.observe(*build)
            : Observation{Observation::Untestable,
                          llvm::toString(build.takeError())};
  if (isBisectInterrupted)
    return harnessError("the bisection was interrupted");
  onStep(result.steps.emplace_back(id, history.titleOf(id), observation));
  return observation;
}

Expected<std::string> Bisection::findOldEnd(const std::string &newId,
                                            Observation::State newState,
                                            const std::string &givenId) {
  std::string id = newId;
  for (size_t distance = firstDistance;; distance *= 2) {
    std::string earlier =
        givenId.empty() ? history.before(newId, distance) : givenId;
    if (earlier == std::exchange(id, earlier))
      break;
    Expected<Observation> seen = observe(id);
    if (!seen)
      return seen.takeError();
    if (seen->state != newState && seen->state != Observation::Untestable)
      return id;
  }
  const BisectStep &oldest = result.steps.back();
  if (oldest.observation.state == Observation::Untestable)
    return makeError(formatv("'{0}' cannot be tested: {1}; give another --old",
                             oldest.title, oldest.observation.remark));
  return makeError(formatv(
      "there is nothing to bisect: the result is the same from '{0}' to '{1}'",
      oldest.title, result.steps.front().title));
}

Expected<BisectResult> Bisection::run(StringRef oldName, StringRef newName) {
  std::string newId, oldId;
  if (Error error = history.resolve(newName).moveInto(newId))
    return error;
  if (!oldName.empty()) {
    if (Error error = history.resolve(oldName).moveInto(oldId))
      return error;
    if (!history.isAfter(newId, oldId))
      return makeError("--old must come before '" + history.titleOf(newId) +
                       "'");
  }
  Expected<Observation> newest = observe(newId);
  if (!newest)
    return newest.takeError();
  if (newest->state == Observation::Untestable)
    return makeError(formatv("'{0}' cannot be tested: {1}",
                             history.titleOf(newId), newest->remark));
  if (Error error = findOldEnd(newId, newest->state, oldId).moveInto(oldId))
    return error;
  // Going back may have passed builds that are still like the newest.
  for (const BisectStep &step : result.steps)
    if (step.observation.state == newest->state)
      newId = step.id;

  auto ids = history.search(
      oldId, newId, [&](const std::string &id) -> Expected<BuildHistory::Side> {
        Expected<Observation> seen = observe(id);
        if (!seen)
          return seen.takeError();
        return seen->state == Observation::Untestable ? BuildHistory::Skip
               : seen->state == newest->state         ? BuildHistory::New
                                                      : BuildHistory::Old;
      });
  if (!ids)
    return ids.takeError();
  result.isFix = newest->state == Observation::Absent;
  for (const std::string &id : *ids)
    result.candidates.push_back({id, history.titleOf(id)});
  return result;
}

/// Points `paths` at copies in `folder`, which no checkout can change.
static Error keepCopies(std::vector<std::string> &paths,
                        const TemporaryFolder &folder, StringRef kind) {
  for (auto [number, path] : llvm::enumerate(paths)) {
    if (llvm::sys::fs::is_directory(path))
      continue;
    std::string own = folder.pathOf(kind + Twine(number)),
                copy = own + "/" + llvm::sys::path::filename(path).str();
    std::error_code code = llvm::sys::fs::create_directory(own);
    if (!code)
      code = llvm::sys::fs::copy_file(path, copy);
    if (code)
      return makeError(path + ": " + code.message());
    path = copy;
  }
  return Error::success();
}

/// Selects the kernel and recipe that `name` stands for, as in Timing::name().
static Error selectTiming(SuiteOptions &suite, StringRef name) {
  auto [kernel, recipe] = name.split('/');
  if (recipe.contains('/'))
    return makeError("only a slowdown on the CPU can be bisected");
  if (!recipe.consume_front("passes+"))
    suite.judge.passes.reset();
  else if (!suite.judge.passes)
    return makeError("give the --passes that " + name + " was timed with");
  suite.kernels = {kernel.str()};
  suite.recipes = {recipe.str()};
  return Error::success();
}

static Expected<BisectResult>
bisectWith(const BisectOptions &options, const Toolchain &toolchain,
           Probe &probe, function_ref<void(const BisectStep &)> onStep) {
  if (std::error_code code =
          llvm::sys::fs::create_directories(options.suite.workdir))
    return makeError(options.suite.workdir + ": " + code.message());
  std::string log = options.suite.workdir + "/build.log";
  auto history = options.folder.empty()
                     ? openGitHistory(toolchain, options.buildCommand, log)
                     : openFolderHistory(toolchain, options.folder);
  if (!history)
    return history.takeError();
  if (options.folder.empty())
    printNote("the output of each build goes to " + log);
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) { isBisectInterrupted = true; });
  Expected<BisectResult> result =
      Bisection(**history, probe, onStep).run(options.oldName, options.newName);
  // After a failure, the log is to be of the build that has failed.
  if (Error error = (*history)->restore(/*rebuilds=*/bool(result)))
    printNote(llvm::toString(std::move(error)));
  return result;
}

Expected<BisectResult>
runBisect(const BisectOptions &options,
          function_ref<void(const BisectStep &)> onStep) {
  if (options.buildCommand.empty() == options.folder.empty())
    return makeError("give --build, the command that builds your compiler, or "
                     "--builds, a folder of builds");
  SuiteOptions suite = options.suite;
  Toolchain &toolchain = suite.judge.toolchain;
  if (options.folder.empty() && !toolchain.usesTool() &&
      toolchain.plugins.empty())
    return makeError(
        "name what --build builds, with --opt-tool, --toolchain or a plugin");
  auto copies = TemporaryFolder::create();
  if (!copies)
    return copies.takeError();
  if (Error error = keepCopies(toolchain.definitions, **copies, "definitions"))
    return error;

  if (StringRef(options.subject).contains('/')) {
    if (Error error =
            llvm::joinErrors(selectTiming(suite, options.subject),
                             keepCopies(suite.files, **copies, "kernels")))
      return error;
    suite.judge.allowances.profile = options.allowances.profile;
    return bisectWith(options, toolchain,
                      *makeSlowdownProbe(suite, options.leastPercent / 100),
                      onStep);
  }

  FindingQuery query{.ids = {options.subject}};
  if (Error error = resolveWorkdir(suite.workdir).moveInto(query.workdir))
    return error;
  Expected<FindingSet> findings = FindingSet::open(query);
  if (!findings)
    return findings.takeError();
  Finding &finding = findings->records.front().finding;
  if (finding.reproducer.empty())
    return makeError(finding.id() + " has no test to run");
  Expected<BisectResult> result =
      bisectWith(options, toolchain,
                 *makeFindingProbe(finding, options.allowances), onStep);
  if (!result)
    return result;
  (result->isFix ? finding.fixedBy : finding.introducedBy) = llvm::join(
      llvm::map_range(result->candidates, std::mem_fn(&BisectStep::title)),
      ", or ");
  auto store = Store::inWorkdir(query.workdir);
  if (Error error =
          store ? (*store)->saveBisection(finding) : store.takeError())
    printNote("the result is not stored: " + llvm::toString(std::move(error)));
  return result;
}

} // namespace misfold
